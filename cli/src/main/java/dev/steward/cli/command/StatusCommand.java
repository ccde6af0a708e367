package dev.steward.cli.command;

import dev.steward.cli.view.DisplayTableCell;
import dev.steward.cli.view.KubernetesObjectTableBuilder;
import dev.steward.cli.view.ModelTableBuilder;
import dev.steward.cli.view.StatusTableBuilder;
import dev.steward.cli.view.TerminalPrinter;
import dev.steward.client.TopicReader;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.request.StewardClient;
import dev.steward.events.Message;
import dev.steward.events.SafeText;
import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "status",
        description = "Shows how models, applications, migrations and external controllers are doing.",
        footer = {"", "Examples:", "  steward status", "  steward status shop --watch", "  steward status shop -o json"
        })
public final class StatusCommand implements Runnable {
    private static final int ROWS = 15;

    record Reports(
            List<ModelStatus> models,
            List<ApplicationStatus> applications,
            List<MigrationStatus> migrations,
            List<ExternalControllerStatus> controllers) {}

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(
            arity = "0..1",
            paramLabel = "MODEL",
            description = "Only this model, by name or UUID, with its guard rails, units, objects and images.")
    @Nullable
    String name;

    @Option(
            names = {"-w", "--watch"},
            description = "Then print each new report, until interrupted.")
    boolean watch;

    @Option(
            names = {"-a", "--all"},
            description =
                    "Also what has been removed or released, finished migrations, and every guard rail, object, image and warning.")
    boolean all;

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputFormatOption output = new OutputFormatOption();

    @Override
    public void run() {
        TerminalPrinter terminal = output.terminal();
        try (StewardClient client = kafka.open(Set.of(Topic.Kind.REPORT))) {
            show(client, terminal);
            while (watch) {
                for (Message message : client.read()) {
                    if (message instanceof Report report
                            && !(report instanceof MigrationReported)
                            && (name == null
                                    || client.lookup().allModels(name).stream()
                                            .anyMatch(model -> report.key().startsWith(model.key())))) {
                        terminal.printText(DisplayTableCell.of(Instant.now()).text() + "  "
                                + StatusTableBuilder.line(report, client.readModel()));
                        terminal.printData(MessageWithEventType.of(report), true);
                    }
                }
                if (terminal.out().checkError()) {
                    return;
                }
            }
        }
    }

    private void show(StewardClient client, TerminalPrinter terminal) {
        List<ModelProjection> models = models(client);
        List<ApplicationProjection> applications = models.stream()
                .flatMap(model -> model.applications().stream())
                .filter(application -> isShown(application.status()))
                .toList();
        List<ModelProjection> migrating = models.stream()
                .filter(model -> isShown(model.latest(MigrationStatus.class)))
                .toList();
        List<JujuControllerProjection> controllers = client.readModel().controllers().stream()
                .filter(controller -> name == null && isShown(controller.status()))
                .toList();
        var reports = new Reports(
                models.stream().flatMap(model -> model.status().stream()).toList(),
                applications.stream()
                        .flatMap(application -> application.status().stream())
                        .toList(),
                migrating.stream()
                        .flatMap(model -> model.latest(MigrationStatus.class).stream())
                        .toList(),
                controllers.stream()
                        .flatMap(controller -> controller.status().stream())
                        .toList());
        int rows = all ? Integer.MAX_VALUE : ROWS;
        terminal.show(List.of(
                ModelTableBuilder.models(models),
                StatusTableBuilder.applications(applications),
                StatusTableBuilder.migrations(migrating),
                StatusTableBuilder.controllers(controllers),
                KubernetesObjectTableBuilder.warnings(Stream.concat(
                                        ModelTableBuilder.warningsOf(models).stream(),
                                        KubernetesObjectTableBuilder.warningsOf(applications).stream())
                                .toList())
                        .first(rows)));
        if (name != null && terminal.format() == TerminalPrinter.Format.TEXT) {
            readModelEvents(client.readModel());
            terminal.show(List.of(
                    ModelTableBuilder.guardRails(models.stream()
                                    .flatMap(model -> ModelTableBuilder.guardRailsOf(model).stream())
                                    .toList())
                            .first(rows),
                    StatusTableBuilder.units(reports.applications().stream()
                            .flatMap(report -> report.units().stream())
                            .toList()),
                    KubernetesObjectTableBuilder.objects(KubernetesObjectTableBuilder.objectsOf(applications))
                            .first(rows),
                    KubernetesObjectTableBuilder.images(applications).first(rows),
                    StatusTableBuilder.blockers(reports.models().stream()
                            .flatMap(report -> report.blockers().stream())
                            .toList()),
                    StatusTableBuilder.leftovers(reports.models().stream()
                            .flatMap(report -> report.leftovers().stream())
                            .toList())));
        }
        Stream.concat(
                        reports.models().stream()
                                .filter(report -> !report.warnings().isEmpty())
                                .map(report -> client.readModel()
                                        .model(report.modelUuid())
                                        .commandName()),
                        reports.applications().stream()
                                .filter(report -> !report.warnings().isEmpty())
                                .map(report -> client.readModel()
                                                .model(report.modelUuid())
                                                .commandName() + "/" + report.name()))
                .findFirst()
                .ifPresent(
                        path -> terminal.printText("For what to do about a warning, run `steward why " + path + "`."));
        terminal.printData(reports, watch);
        if (models.isEmpty() && controllers.isEmpty()) {
            TerminalPrinter.print(
                    spec.commandLine().getErr(),
                    "Nothing to show under the prefix " + SafeText.quoted(kafka.prefix)
                            + (all ? "." : ". --all includes what has gone."));
        }
    }

    /** Only the events have the guard rails. Someone who may read just the reports still gets the rest. */
    private void readModelEvents(ReadModel readModel) {
        try (var reader = TopicReader.openExisting(kafka.connection(), Set.of(Topic.MODELS, Topic.DEAD_LETTERS))) {
            reader.catchUp(readModel::add);
        } catch (KafkaException e) {
            TerminalPrinter.print(spec.commandLine().getErr(), "The guard rails cannot be shown. " + e.getMessage());
        }
    }

    private List<ModelProjection> models(StewardClient client) {
        if (name == null) {
            return client.readModel().models().stream()
                    .filter(model -> model.status().isEmpty() || isShown(model.status()))
                    .toList();
        }
        List<ModelProjection> named = client.lookup().allModels(name).stream()
                .filter(model -> all || !model.hasEnded())
                .toList();
        return named.isEmpty() && !watch ? List.of(client.lookup().model(name)) : named;
    }

    private boolean isShown(Optional<? extends Report> report) {
        return report.filter(it -> all || HealthLevel.of(it) != HealthLevel.GONE)
                .isPresent();
    }
}
