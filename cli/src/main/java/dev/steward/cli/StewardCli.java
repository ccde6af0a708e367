package dev.steward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.cli.command.ApplyCommand;
import dev.steward.cli.command.DeadLettersCommand;
import dev.steward.cli.command.DestroyCommand;
import dev.steward.cli.command.EventHistoryCommand;
import dev.steward.cli.command.MigrateCommand;
import dev.steward.cli.command.PauseCommand;
import dev.steward.cli.command.ReleaseModelCommand;
import dev.steward.cli.command.RemoveCommand;
import dev.steward.cli.command.RestoreCommand;
import dev.steward.cli.command.ResumeCommand;
import dev.steward.cli.command.ScaleCommand;
import dev.steward.cli.command.StatusCommand;
import dev.steward.cli.command.SuspendCommand;
import dev.steward.cli.command.UiCommand;
import dev.steward.cli.command.ValidateCommand;
import dev.steward.cli.command.WhyCommand;
import dev.steward.cli.view.TerminalPrinter;
import dev.steward.client.ChangeRequestException;
import dev.steward.events.InvalidEventException;
import dev.steward.events.codec.DurationParser;
import dev.steward.events.value.AgentTag;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Function;
import org.apache.kafka.common.KafkaException;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** Starts the {@code steward} command, and turns exceptions into messages and exit statuses. */
@Command(
        name = "steward",
        description = "Sends Steward events and reads its reports. It needs only Kafka.",
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpAutoWidth = true,
        subcommands = {
            ApplyCommand.class,
            ScaleCommand.class,
            RemoveCommand.class,
            PauseCommand.class,
            SuspendCommand.class,
            ResumeCommand.class,
            DestroyCommand.class,
            RestoreCommand.class,
            ReleaseModelCommand.class,
            MigrateCommand.class,
            StatusCommand.class,
            WhyCommand.class,
            EventHistoryCommand.class,
            DeadLettersCommand.class,
            ValidateCommand.class,
            UiCommand.class
        },
        footer = {"", "Exit status: 0 done, 1 refused, 2 not understood, 3 failed, 4 timed out."})
public final class StewardCli {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 99,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private StewardCli() {}

    public static void main(String[] args) {
        // This silences Kafka's client. A no-op logging jar would also silence every module that depends on this one.
        System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
        System.setProperty("slf4j.internal.verbosity", "WARN");
        // System.out would hide that the reader of a pipe has gone.
        var out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, UTF_8);
        System.exit(commandLine().setOut(out).execute(args));
    }

    public static CommandLine commandLine() {
        return new CommandLine(new StewardCli())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, checked(DurationParser::parse))
                .registerConverter(AgentTag.class, checked(AgentTag::new))
                .setExecutionExceptionHandler((failure, command, _) -> {
                    int status = switch (failure) {
                        case CliException exit -> exit.status();
                        case ChangeRequestException request ->
                            CliException.of(request).status();
                        case InvalidEventException _ -> CliException.REFUSED;
                        case KafkaException _ -> CliException.FAILED;
                        default -> throw failure;
                    };
                    String.valueOf(failure.getMessage())
                            .lines()
                            .forEach(line -> TerminalPrinter.print(command.getErr(), line));
                    return status;
                });
    }

    @Command(
            description = "Prints a completion script for bash and zsh.",
            footer = {"", "Example:", "  source <(steward completion)"})
    void completion() {
        spec.commandLine().getOut().println(AutoComplete.bash(spec.name(), spec.commandLine()));
    }

    private static <T> CommandLine.ITypeConverter<T> checked(Function<String, T> read) {
        return text -> {
            try {
                return read.apply(text);
            } catch (InvalidEventException e) {
                throw new TypeConversionException(e.getMessage());
            }
        };
    }
}
