package dev.steward.minion.selfrun;

import static java.util.Objects.requireNonNull;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.codec.DurationParser;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationName;
import dev.steward.juju.conf.AgentConf;
import dev.steward.juju.conf.InvalidAgentConfException;
import dev.steward.juju.conf.JujuAgentConfFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/**
 * The command {@code steward agent}. It exits with 2 for wrong flags and with 1 for unusable files, and otherwise runs
 * until it is stopped.
 */
@Command(
        name = "steward agent",
        sortOptions = false,
        description = "Follows its model's migrations for one agent, and keeps that agent's agent.conf.",
        footer = {
            "",
            "Example:",
            "  steward agent --tag unit-db-0 --on-lockdown 'systemctl stop db' \\",
            "    --on-unlock 'systemctl start db'"
        })
public final class SelfRunAgentCli implements Callable<Integer> {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(names = "--application-name", paramLabel = "NAME", description = "The agent is this application's.")
    @Nullable
    ApplicationName application;

    @Option(names = "--tag", paramLabel = "TAG", description = "Or it has this tag, such as unit-db-2 or machine-0.")
    @Nullable
    AgentTag tag;

    @Option(
            names = "--data-dir",
            paramLabel = "DIR",
            description = "Holds agents/TAG/agent.conf. Default: ${DEFAULT-VALUE}.")
    Path dataDir = Path.of("/var/lib/juju");

    @Option(
            names = "--bootstrap",
            paramLabel = "HOST:PORT",
            defaultValue = "${env:STEWARD_KAFKA_BOOTSTRAP}",
            description = "Kafka's address. Default: STEWARD_KAFKA_BOOTSTRAP.")
    @Nullable
    String bootstrap;

    @Option(names = "--on-lockdown", paramLabel = "COMMAND", description = "Stops the program beside the agent.")
    String lockdown = "";

    @Option(names = "--on-unlock", paramLabel = "COMMAND", description = "Lets it go on.")
    String unlock = "";

    @Option(names = "--command-timeout", paramLabel = "TIME", description = "For each of those. Default: 1m.")
    Duration timeout = Duration.ofMinutes(1);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private SelfRunAgentCli() {}

    public static void start(String[] args) {
        int status = commandLine().execute(args);
        if (status != 0) {
            System.exit(status);
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new SelfRunAgentCli())
                .setExpandAtFiles(false)
                .registerConverter(ApplicationName.class, checked(ApplicationName::new))
                .registerConverter(AgentTag.class, checked(AgentTag::new))
                .registerConverter(Duration.class, checked(DurationParser::parse));
    }

    @Override
    public Integer call() {
        if ((application == null) == (tag == null)) {
            throw new ParameterException(spec.commandLine(), "Give either --application-name or --tag.");
        }
        if (!timeout.isPositive()) {
            throw new ParameterException(spec.commandLine(), "--command-timeout must be above zero.");
        }
        var files = new JujuAgentConfFiles(
                dataDir.toAbsolutePath(), application == null ? requireNonNull(tag) : AgentTag.of(application));
        try {
            // The file is read before anything is created, so that a mistake leaves nothing behind.
            AgentConf conf = files.readOrTemplate();
            if (bootstrap == null || bootstrap.isBlank()) {
                throw new ParameterException(
                        spec.commandLine(), "Give Kafka's address with --bootstrap or STEWARD_KAFKA_BOOTSTRAP.");
            }
            SelfRunAgentApplication.run(
                    AgentDataDir.open(files, conf),
                    new WorkloadStopResumeCommands(lockdown, unlock, timeout),
                    bootstrap);
            return 0;
        } catch (IOException e) {
            String cause = e instanceof InvalidAgentConfException ? e.getMessage() : e.toString();
            spec.commandLine()
                    .getErr()
                    .println(SafeText.printable("The agent cannot start: " + cause, EventLimits.MESSAGE_LENGTH));
            return 1;
        }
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
