package dev.steward.cli;

import dev.steward.events.Text;
import java.io.PrintWriter;
import org.apache.kafka.common.KafkaException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Exits with 0 on success, 1 when the command failed, and 2 when it was not understood. */
@Command(
        name = "steward",
        description = "Checks Steward's events and reads its reports.",
        subcommands = {ValidateCommand.class, StatusCommand.class})
public final class Client {
    private static final int LINE_LENGTH = 4000;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private Client() {}

    public static void main(String[] args) {
        // Silences Kafka's client. A logging jar would do so too, but also in every module that depends on this one.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
        System.exit(commandLine().execute(args));
    }

    static CommandLine commandLine() {
        return new CommandLine(new Client())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    if (!(failure instanceof KafkaException)) {
                        throw failure;
                    }
                    print(command.getErr(), String.valueOf(failure.getMessage()));
                    return 1;
                });
    }

    /** Prints one line that may hold other people's text. */
    static void print(PrintWriter stream, String line) {
        stream.println(Text.printable(line, LINE_LENGTH));
    }
}
