package dev.steward.cli.view;

import static dev.steward.cli.view.DisplayTable.row;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.client.DeadLetter;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventHistory;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.request.EventFormatter;
import dev.steward.events.input.Event;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import dev.steward.events.report.Unit;
import dev.steward.events.report.Warning;
import dev.steward.events.value.Resource;
import java.util.List;
import java.util.Optional;

/** Builds the tables of applications, units, migrations, controllers and dead letters. */
public final class StatusTableBuilder {
    private static final DisplayTableCell UNANSWERED = new DisplayTableCell("no report", HealthLevel.BUSY, null, null);

    private StatusTableBuilder() {}

    public static DisplayTable applications(List<ApplicationProjection> applications) {
        return DisplayTable.of(
                "Applications",
                "Application, Status, Ready, Address, Message",
                applications,
                application -> row(
                        DisplayTableCell.link(application.path(), application),
                        status(application.status()),
                        application
                                .status()
                                .map(report -> report.readyUnits() + "/" + report.scale())
                                .orElse(""),
                        application.status().map(ApplicationStatus::addresses).orElse(List.of()),
                        application
                                .status()
                                .map(StatusTableBuilder::messageWithWarnings)
                                .orElse("")));
    }

    public static DisplayTable units(List<Unit> units) {
        return DisplayTable.of(
                "Units",
                "Unit, Status, Address, Ports, Storage, Message",
                units,
                unit -> row(
                        unit.name(),
                        new DisplayTableCell(
                                unit.life() == Unit.Life.ALIVE
                                        ? unit.status().word()
                                        : unit.life().word(),
                                switch (unit.status()) {
                                    case RUNNING ->
                                        unit.life() == Unit.Life.ALIVE ? HealthLevel.GOOD : HealthLevel.BUSY;
                                    case BLOCKED, ERROR -> HealthLevel.BAD;
                                    default -> HealthLevel.BUSY;
                                },
                                null,
                                null),
                        unit.address(),
                        unit.ports(),
                        unit.filesystems().stream()
                                .map(volume -> volume.storage() + " "
                                        + requireNonNullElse(
                                                volume.size(), volume.status().word()))
                                .toList(),
                        unit.message()));
    }

    /** Returns a row for each of these models that has had a migration. */
    public static DisplayTable migrations(List<ModelProjection> models) {
        List<ModelProjection> migrated = models.stream()
                .filter(model -> model.latest(MigrationStatus.class).isPresent())
                .toList();
        return DisplayTable.of("Migrations", "Migrating, Status, Locked, Waiting for, Message", migrated, model -> {
            MigrationStatus report = model.latest(MigrationStatus.class).orElseThrow();
            return row(
                    DisplayTableCell.link(model.name(), model),
                    DisplayTableCell.status(report),
                    report.locked() ? "yes" : "no",
                    report.waitingFor(),
                    report.message());
        });
    }

    public static DisplayTable controllers(List<JujuControllerProjection> controllers) {
        return DisplayTable.of(
                "External controllers",
                "Controller, Status, Addresses, Message",
                controllers,
                controller -> row(
                        DisplayTableCell.link(controller.name(), controller),
                        status(controller.status()),
                        controller
                                .status()
                                .map(ExternalControllerStatus::addresses)
                                .orElse(List.of()),
                        message(controller.status())));
    }

    public static DisplayTable blockers(List<Blocker> blockers) {
        return DisplayTable.of(
                "Waiting for",
                "Waiting for, Name, Since, Because it",
                blockers,
                blocker -> row(blocker.kind(), blocker.name(), blocker.since(), blocker.reason()));
    }

    public static DisplayTable leftovers(List<Resource> leftovers) {
        return DisplayTable.of(
                "Left behind", "Left behind, Name", leftovers, leftover -> row(leftover.kind(), leftover.name()));
    }

    /** Lists the dead letters without their values, which may hold a secret that was sent by mistake. */
    public static DisplayTable deadLetters(List<DeadLetter> deadLetters) {
        return DisplayTable.of(
                "Dead letters",
                "Id, Parked, From, Cause",
                deadLetters,
                letter -> row(letter.id(), letter.received().time(), letter.origin(), letter.cause()));
    }

    public static DisplayTable timeline(List<EventHistory.Entry> entries, ReadModel readModel) {
        return DisplayTable.of("Timeline", "Time, Kind, What", entries, entry -> switch (entry.message()) {
            case Report report ->
                row(
                        entry.time(),
                        new DisplayTableCell("report", HealthLevel.of(report), null, null),
                        line(report, readModel));
            case Event event ->
                row(entry.time(), kindOf(entry), readModel.subjectOf(event).label() + ": " + EventFormatter.of(entry));
            case null, default -> row(entry.time(), kindOf(entry), EventFormatter.of(entry));
        });
    }

    private static DisplayTableCell kindOf(EventHistory.Entry entry) {
        if (entry.parked() != null) {
            return new DisplayTableCell("parked", HealthLevel.BAD, null, null);
        }
        return entry.overtaken() == null
                ? DisplayTableCell.of("event")
                : new DisplayTableCell("overtaken", HealthLevel.GONE, null, null);
    }

    /** Returns the report as one line, with its model's name. */
    public static String line(Report report, ReadModel readModel) {
        return StatusReportLineFormatter.of(
                report, uuid -> readModel.model(uuid).name());
    }

    static DisplayTableCell status(Optional<? extends Report> report) {
        return report.map(DisplayTableCell::status).orElse(UNANSWERED);
    }

    /** Returns the report's message, after the reasons of its warnings. */
    public static String messageWithWarnings(Report report) {
        List<Warning> warnings = switch (report) {
            case ModelStatus model -> model.warnings();
            case ApplicationStatus application -> application.warnings();
            default -> List.of();
        };
        String reasons = warnings.stream().map(Warning::reason).distinct().collect(joining(", "));
        return reasons.isEmpty() ? report.message() : ("Warnings: " + reasons + ". " + report.message()).strip();
    }

    private static String message(Optional<? extends Report> report) {
        return report.map(Report::message).orElse("");
    }
}
