package dev.steward.cli.view;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.request.EventFormatter;
import dev.steward.events.Versions;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Report;
import dev.steward.events.report.Unit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Collects what a subject waits for from its own report, related reports and unanswered events. */
final class BlockingReasonCollector {
    static final String SERVICE = "Service";
    static final String APPLICATION = "Application";
    static final String AGENT = "Agent";
    private static final Set<String> SERVICES = Set.of("provisioner", "undertaker");

    private final List<Blocker> blockers = new ArrayList<>();

    private BlockingReasonCollector() {}

    static List<Blocker> of(EventAndReportProjection subject) {
        var collector = new BlockingReasonCollector();
        switch (subject) {
            case ModelProjection model -> collector.model(model);
            case ApplicationProjection application -> collector.application(application);
            case JujuControllerProjection controller ->
                collector.addIfUnanswered(
                        controller, "controller-updater", controller.lastRequest(), controller.status());
        }
        return List.copyOf(collector.blockers);
    }

    /** Returns the objects that are not active yet, or not gone yet. */
    static List<ObjectStatus> pendingObjects(ApplicationStatus report) {
        return report.objects().stream()
                .filter(object -> HealthLevel.of(object.status()) == HealthLevel.BAD
                        || HealthLevel.of(object.status()) == HealthLevel.BUSY)
                .toList();
    }

    /**
     * Returns the objects that an application waits for. {@link #of} omits them, because an object may have any kind,
     * even {@link #SERVICE}.
     */
    static List<Blocker> objects(ApplicationProjection application) {
        return application.status().stream()
                .filter(report -> HealthLevel.of(report) != HealthLevel.GONE)
                .flatMap(report -> pendingObjects(report).stream()
                        .map(object -> new Blocker(
                                object.kind(),
                                object.name(),
                                describe(object.status().word(), object.message()),
                                application.since(report))))
                .toList();
    }

    private void model(ModelProjection model) {
        for (Blocker blocker : model.status().map(ModelStatus::blockers).orElse(List.of())) {
            String detail = model.findApplication(blocker.name())
                    .filter(_ -> blocker.kind().equals(APPLICATION))
                    .flatMap(ApplicationProjection::status)
                    .map(BlockingReasonCollector::describe)
                    .orElse(blocker.reason());
            blockers.add(new Blocker(blocker.kind(), blocker.name(), detail, blocker.since()));
        }
        addIfUnanswered(model, "undertaker", model.latest(ModelReleased.class), model.status());
        if (model.hasEnded()) {
            return;
        }
        addIfUnanswered(model, "undertaker", model.latest(ModelCreated.class), model.status());
        addIfUnanswered(model, "undertaker", model.latest(ModelStateChanged.class), model.status());
        addIfUnanswered(model, "undertaker", model.destroy().lastEvent(), model.status());
        addIfUnanswered(
                model,
                "migration-minion",
                model.latest(MigrationPhaseChanged.class),
                model.latest(MigrationStatus.class));
        model.latest(MigrationStatus.class).ifPresent(migration -> migration(migration, model.since(migration)));
        for (ApplicationProjection application :
                model.isDying() ? List.<ApplicationProjection>of() : model.applications()) {
            application
                    .status()
                    .filter(report ->
                            HealthLevel.of(report) == HealthLevel.BAD || HealthLevel.of(report) == HealthLevel.BUSY)
                    .ifPresent(report -> blockers.add(new Blocker(
                            APPLICATION, report.name().value(), describe(report), application.since(report))));
        }
    }

    private void migration(MigrationStatus migration, Instant since) {
        for (String name : migration.waitingFor()) {
            blockers.add(new Blocker(
                    SERVICES.contains(name) ? SERVICE : AGENT, name, "has not answered " + migration.phase(), since));
        }
        for (MigrationStatus.Failure failure : migration.failed()) {
            blockers.add(new Blocker(
                    AGENT, failure.agent().value(), "failed " + migration.phase() + ": " + failure.message(), since));
        }
    }

    private void application(ApplicationProjection application) {
        if (!application.model().hasEnded()) {
            addIfUnanswered(application, "provisioner", application.lastRequest(), application.status());
        }
        application
                .status()
                .filter(report -> HealthLevel.of(report) != HealthLevel.GONE
                        && report.status() != ApplicationStatus.Status.SUSPENDED)
                .ifPresent(report -> report.units().stream()
                        .filter(unit -> unit.life() != Unit.Life.ALIVE || unit.status() != Unit.Status.RUNNING)
                        .forEach(unit -> blockers.add(new Blocker(
                                "Unit",
                                unit.name().value(),
                                describe(
                                        unit.life() == Unit.Life.ALIVE
                                                ? unit.status().word()
                                                : unit.life().word(),
                                        unit.message()),
                                application.since(report)))));
    }

    private void addIfUnanswered(
            EventAndReportProjection subject,
            String service,
            Optional<? extends Event> request,
            Optional<? extends Report> report) {
        request.filter(event -> report.filter(it -> Versions.observed(it, event) >= event.version())
                        .isEmpty())
                .ifPresent(event -> blockers.add(new Blocker(
                        SERVICE,
                        service,
                        "has not answered the event: " + EventFormatter.of(event),
                        subject.since(event))));
    }

    private static String describe(Report report) {
        return describe(HealthLevel.statusText(report), report.message());
    }

    private static String describe(String status, String message) {
        return (status.equals("error") ? "has an " : "is ") + status + (message.isEmpty() ? "" : ": " + message);
    }
}
