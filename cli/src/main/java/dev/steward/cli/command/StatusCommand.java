package dev.steward.cli.command;

import dev.steward.cli.change.Session;
import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Standing;
import dev.steward.cli.view.Cell;
import dev.steward.cli.view.ObjectTables;
import dev.steward.cli.view.Tables;
import dev.steward.cli.view.Terminal;
import dev.steward.events.Message;
import dev.steward.events.Text;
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
            description = "Only this model, by name or UUID, with its units, objects and images.")
    @Nullable
    String name;

    @Option(
            names = {"-w", "--watch"},
            description = "Then print each new report, until interrupted.")
    boolean watch;

    @Option(
            names = {"-a", "--all"},
            description =
                    "Also what has been removed or released, finished migrations, and every object, image and warning.")
    boolean all;

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputOption output = new OutputOption();

    @Override
    public void run() {
        Terminal terminal = output.terminal();
        try (Session session = kafka.open(Set.of(Topic.Kind.REPORT))) {
            show(session, terminal);
            while (watch) {
                for (Message message : session.read()) {
                    if (message instanceof Report report
                            && !(report instanceof MigrationReported)
                            && (name == null
                                    || session.lookup().allModels(name).stream()
                                            .anyMatch(model -> report.key().startsWith(model.key())))) {
                        terminal.say(Cell.of(Instant.now()).text() + "  " + Tables.line(report, session.world()));
                        terminal.emit(Typed.of(report), true);
                    }
                }
                if (terminal.out().checkError()) {
                    return;
                }
            }
        }
    }

    private void show(Session session, Terminal terminal) {
        List<KnownModel> models = models(session);
        List<KnownApplication> applications = models.stream()
                .flatMap(model -> model.applications().stream())
                .filter(application -> isShown(application.status()))
                .toList();
        List<KnownModel> migrating = models.stream()
                .filter(model -> isShown(model.latest(MigrationStatus.class)))
                .toList();
        List<KnownController> controllers = session.world().controllers().stream()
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
                Tables.models(models),
                Tables.applications(applications),
                Tables.migrations(migrating),
                Tables.controllers(controllers),
                ObjectTables.warnings(ObjectTables.warningsOf(applications)).first(rows)));
        if (name != null) {
            terminal.show(List.of(
                    Tables.units(reports.applications().stream()
                            .flatMap(report -> report.units().stream())
                            .toList()),
                    ObjectTables.objects(ObjectTables.objectsOf(applications)).first(rows),
                    ObjectTables.images(applications).first(rows),
                    Tables.blockers(reports.models().stream()
                            .flatMap(report -> report.blockers().stream())
                            .toList()),
                    Tables.leftovers(reports.models().stream()
                            .flatMap(report -> report.leftovers().stream())
                            .toList())));
        }
        reports.applications().stream()
                .filter(report -> !report.warnings().isEmpty())
                .findFirst()
                .ifPresent(report -> terminal.say("For what to do about a warning, run `steward why "
                        + session.world().model(report.modelUuid()).name() + "/" + report.name() + "`."));
        terminal.emit(reports, watch);
        if (models.isEmpty() && controllers.isEmpty()) {
            Terminal.print(
                    spec.commandLine().getErr(),
                    "Nothing to show under the prefix " + Text.quoted(kafka.prefix)
                            + (all ? "." : ". --all includes what has gone."));
        }
    }

    private List<KnownModel> models(Session session) {
        if (name == null) {
            return session.world().models().stream()
                    .filter(model -> model.status().isEmpty() || isShown(model.status()))
                    .toList();
        }
        List<KnownModel> named = session.lookup().allModels(name).stream()
                .filter(model -> all || !model.hasEnded())
                .toList();
        return named.isEmpty() && !watch ? List.of(session.lookup().model(name)) : named;
    }

    private boolean isShown(Optional<? extends Report> report) {
        return report.filter(it -> all || Standing.of(it) != Standing.GONE).isPresent();
    }
}
