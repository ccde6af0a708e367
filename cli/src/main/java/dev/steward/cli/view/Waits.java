package dev.steward.cli.view;

import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Standing;
import dev.steward.cli.state.Subject;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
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

/** Gathers all that a subject waits for, from its own report and from those around it. */
final class Waits {
    static final String SERVICE = "Service";
    static final String APPLICATION = "Application";
    static final String AGENT = "Agent";
    private static final Set<String> SERVICES = Set.of("provisioner", "undertaker");

    private final List<Blocker> found = new ArrayList<>();

    private Waits() {}

    static List<Blocker> of(Subject subject) {
        var waits = new Waits();
        switch (subject) {
            case KnownModel model -> waits.model(model);
            case KnownApplication application -> waits.application(application);
            case KnownController controller ->
                waits.answer(
                        controller, "controller-updater", "controller", controller.lastRequest(), controller.status());
        }
        return List.copyOf(waits.found);
    }

    /** Returns the objects that are not active yet, or not gone yet. */
    static List<ObjectStatus> pendingObjects(ApplicationStatus report) {
        return report.objects().stream()
                .filter(object ->
                        Standing.of(object.status()) == Standing.BAD || Standing.of(object.status()) == Standing.BUSY)
                .toList();
    }

    /** Returns the objects that an application waits for. {@link #of} leaves them out, as their kinds may be any word. */
    static List<Blocker> objects(KnownApplication application) {
        return application.status().stream()
                .filter(report -> Standing.of(report) != Standing.GONE)
                .flatMap(report -> pendingObjects(report).stream()
                        .map(object -> new Blocker(
                                object.kind(),
                                object.name(),
                                describe(object.status().word(), object.message()),
                                application.since(report))))
                .toList();
    }

    private void model(KnownModel model) {
        for (Blocker blocker : model.status().map(ModelStatus::blockers).orElse(List.of())) {
            String detail = model.findApplication(blocker.name())
                    .filter(_ -> blocker.kind().equals(APPLICATION))
                    .flatMap(KnownApplication::status)
                    .map(Waits::describe)
                    .orElse(blocker.reason());
            found.add(new Blocker(blocker.kind(), blocker.name(), detail, blocker.since()));
        }
        answer(model, "undertaker", "released", model.latest(ModelReleased.class), model.status());
        if (model.hasEnded()) {
            return;
        }
        answer(model, "undertaker", "created", model.latest(ModelCreated.class), model.status());
        answer(model, "undertaker", "dying", model.latest(ModelDying.class), model.status());
        answer(
                model,
                "migration-minion",
                "migration",
                model.latest(MigrationPhaseChanged.class),
                model.latest(MigrationStatus.class));
        model.latest(MigrationStatus.class).ifPresent(migration -> migration(migration, model.since(migration)));
        for (KnownApplication application : model.isDying() ? List.<KnownApplication>of() : model.applications()) {
            application
                    .status()
                    .filter(report -> Standing.of(report) == Standing.BAD || Standing.of(report) == Standing.BUSY)
                    .ifPresent(report -> found.add(new Blocker(
                            APPLICATION, report.name().value(), describe(report), application.since(report))));
        }
    }

    private void migration(MigrationStatus migration, Instant since) {
        for (String name : migration.waitingFor()) {
            found.add(new Blocker(
                    SERVICES.contains(name) ? SERVICE : AGENT, name, "has not answered " + migration.phase(), since));
        }
        for (MigrationStatus.Failure failure : migration.failed()) {
            found.add(new Blocker(
                    AGENT, failure.agent().value(), "failed " + migration.phase() + ": " + failure.message(), since));
        }
    }

    private void application(KnownApplication application) {
        if (!application.model().hasEnded()) {
            answer(application, "provisioner", "application", application.lastRequest(), application.status());
        }
        application
                .status()
                .filter(report -> Standing.of(report) != Standing.GONE)
                .ifPresent(report -> report.units().stream()
                        .filter(unit -> unit.life() != Unit.Life.ALIVE || unit.status() != Unit.Status.RUNNING)
                        .forEach(unit -> found.add(new Blocker(
                                "Unit",
                                unit.name().value(),
                                describe(
                                        unit.life() == Unit.Life.ALIVE
                                                ? unit.status().word()
                                                : unit.life().word(),
                                        unit.message()),
                                application.since(report)))));
    }

    private void answer(
            Subject subject,
            String service,
            String lane,
            Optional<? extends Event> request,
            Optional<? extends Report> report) {
        long observed = report.map(it -> it.observed().getOrDefault(lane, 0L)).orElse(0L);
        request.filter(event -> event.version() > observed)
                .ifPresent(event -> found.add(new Blocker(
                        SERVICE, service, "has not answered the event: " + EventLine.of(event), subject.since(event))));
    }

    private static String describe(Report report) {
        return describe(Standing.word(report), report.message());
    }

    private static String describe(String status, String message) {
        return (status.equals("error") ? "has an " : "is ") + status + (message.isEmpty() ? "" : ": " + message);
    }
}
