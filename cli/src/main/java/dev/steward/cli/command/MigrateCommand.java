package dev.steward.cli.command;

import dev.steward.cli.CliException;
import dev.steward.cli.file.CliInputFileParser;
import dev.steward.cli.migrate.MigrationDriver;
import dev.steward.cli.view.StatusReportLineFormatter;
import dev.steward.cli.view.TerminalPrinter;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.request.StewardClient;
import dev.steward.events.report.Report;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "migrate",
        description = {
            "Moves a model's agents to another controller, phase by phase. It aborts if one fails or takes too long. If you interrupt it, the model stays locked until you run it again.",
            "Copying the model to the target is your job: see --on-import."
        },
        footer = {
            "",
            "Examples:",
            "  steward migrate shop --to west.yaml --on-import ./copy-model --dry-run",
            "  steward migrate shop --to west.yaml --agent machine-0",
            "  steward migrate shop --abort"
        })
public final class MigrateCommand implements Runnable {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(paramLabel = "MODEL", description = "By name or UUID.")
    String name = "";

    @Option(
            names = "--to",
            paramLabel = "FILE",
            description = "The target's uuid, addresses and caCert, in YAML or JSON.")
    @Nullable
    String file;

    @Option(
            names = "--agent",
            paramLabel = "TAG",
            split = ",",
            description = "An agent that runs by itself and must answer too.")
    List<AgentTag> agents = new ArrayList<>();

    @Option(
            names = "--on-import",
            paramLabel = "COMMAND",
            description = "Copies the locked model to the target, before VALIDATION. It must bear being repeated.")
    @Nullable
    String importCommand;

    @Option(
            names = "--phase-timeout",
            paramLabel = "TIME",
            description = "For each phase, and for that command. Default: 15m.")
    Duration phaseTimeout = Duration.ofMinutes(15);

    @Option(names = "--dry-run", description = "Lock, import and validate, and then abort.")
    boolean dryRun;

    @Option(names = "--abort", description = "End the model's running migration, and lift its lock.")
    boolean abort;

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputFormatOption output = new OutputFormatOption();

    @Override
    public void run() {
        if (abort == (file != null) || (abort && dryRun)) {
            throw new ParameterException(
                    spec.commandLine(), "Give either --to or --abort, and --dry-run only with --to.");
        }
        Controller target = file == null ? null : CliInputFileParser.controller(file);
        TerminalPrinter terminal = output.terminal();
        try (StewardClient client = kafka.open(StewardClient.EVERYTHING)) {
            ModelProjection model = client.lookup().model(name);
            Consumer<Report> progress = report -> {
                terminal.printText(
                        StatusReportLineFormatter.of(report, _ -> model.name()).replaceFirst("^migration \\S+ ", ""));
                terminal.printData(report, true);
            };
            if (target == null) {
                MigrationDriver.ofRunning(client, model, phaseTimeout, progress).abort();
                terminal.printText("The migration is aborted, and the " + model.label() + " is unlocked.");
                return;
            }
            MigrationDriver.startOrResume(target, agents, dryRun, client, model, phaseTimeout, progress)
                    .ifPresentOrElse(
                            driver -> {
                                terminal.printText("Migrating the " + model.label()
                                        + ". If you interrupt this, run it again or with --abort to lift the lock.");
                                driver.run(migration -> runImportCommand(model, migration, target));
                                terminal.printText(
                                        dryRun
                                                ? "Every agent can log in to the target. Nothing has moved."
                                                : "The " + model.label() + " has moved to controller " + target.uuid()
                                                        + ".");
                            },
                            () -> terminal.printText("The " + model.label() + " has already moved there."));
        }
    }

    private void runImportCommand(ModelProjection model, MigrationId migration, Controller target) {
        if (importCommand == null) {
            return;
        }
        // Its output goes to the standard error, which leaves the standard output to -o.
        var builder = new ProcessBuilder("/bin/sh", "-c", "exec >&2\n" + importCommand).inheritIO();
        builder.environment()
                .putAll(Map.of(
                        "STEWARD_MODEL", model.name(),
                        "STEWARD_MODEL_UUID", model.key(),
                        "STEWARD_MIGRATION_ID", migration.value(),
                        "STEWARD_TARGET_UUID", target.uuid().value(),
                        "STEWARD_DRY_RUN", String.valueOf(dryRun)));
        try {
            Process process = builder.start();
            if (!process.waitFor(phaseTimeout)) {
                List<ProcessHandle> children = process.descendants().toList();
                process.destroyForcibly();
                children.forEach(ProcessHandle::destroyForcibly);
                throw new CliException(
                        CliException.TIMED_OUT, "The --on-import command took too long, and was killed.");
            }
            if (process.exitValue() != 0) {
                throw new CliException(
                        CliException.FAILED, "The --on-import command exited with status " + process.exitValue() + ".");
            }
        } catch (IOException e) {
            throw new CliException(
                    CliException.FAILED, "The --on-import command could not be started: " + e.getMessage());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
