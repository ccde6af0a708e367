package dev.steward.sandbox.command;

import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.host.SandboxException;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/** The entry point of the launcher's sandbox commands. A subcommand's {@link SandboxException} becomes a message and exit status 1. */
@Command(
        name = "steward",
        subcommands = {DemoCommand.class, SandboxUpCommand.class, SandboxDownCommand.class, RestartServiceCommand.class
        })
public final class SandboxCommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] args) {
        // The file is not logback.xml, which would also configure the tests of modules that use this jar.
        System.setProperty("logback.configurationFile", "dev/steward/sandbox/command-logback.xml");
        System.exit(new CommandLine(new SandboxCommand())
                .setExpandAtFiles(false)
                .registerConverter(StewardService.class, SandboxCommand::service)
                .setExecutionExceptionHandler((failure, command, _) -> {
                    if (!(failure instanceof SandboxException)) {
                        throw failure;
                    }
                    command.getErr().println(failure.getMessage());
                    return 1;
                })
                .execute(args));
    }

    /**
     * Returns the checkout that the launcher names in the property {@code steward.home}, or else the current folder.
     */
    public static Path home() {
        return Path.of(System.getProperty("steward.home", "")).toAbsolutePath();
    }

    private static StewardService service(String name) {
        try {
            return StewardService.named(name);
        } catch (SandboxException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }
}
