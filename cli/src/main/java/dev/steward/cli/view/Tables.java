package dev.steward.cli.view;

import static dev.steward.cli.view.Table.row;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.cli.kafka.DeadLetter;
import dev.steward.cli.state.History;
import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Standing;
import dev.steward.cli.state.World;
import dev.steward.events.input.Event;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.Report;
import dev.steward.events.report.Unit;
import dev.steward.events.report.Warning;
import dev.steward.events.value.Resource;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The tables of each kind of thing. */
public final class Tables {
    private static final Cell UNANSWERED = new Cell("no report", Standing.BUSY, null, null);

    private Tables() {}

    public static Table models(List<KnownModel> models) {
        return Table.of("Models", "Model, Status, Active, UUID, Message", models, model -> {
            List<Standing> applications = model.applications().stream()
                    .flatMap(application -> application.status().stream())
                    .map(Standing::of)
                    .filter(standing -> standing != Standing.GONE)
                    .toList();
            return row(
                    Cell.link(model.name(), model),
                    status(model.status()),
                    Collections.frequency(applications, Standing.GOOD) + "/" + applications.size(),
                    model.uuid(),
                    message(model.status()));
        });
    }

    public static Table applications(List<KnownApplication> applications) {
        return Table.of(
                "Applications",
                "Application, Status, Ready, Address, Message",
                applications,
                application -> row(
                        Cell.link(application.path(), application),
                        status(application.status()),
                        application
                                .status()
                                .map(report -> report.readyUnits() + "/" + report.scale())
                                .orElse(""),
                        application.status().map(ApplicationStatus::addresses).orElse(List.of()),
                        application.status().map(Tables::messageWithWarnings).orElse("")));
    }

    public static Table units(List<Unit> units) {
        return Table.of(
                "Units",
                "Unit, Status, Address, Ports, Storage, Message",
                units,
                unit -> row(
                        unit.name(),
                        new Cell(
                                unit.life() == Unit.Life.ALIVE
                                        ? unit.status().word()
                                        : unit.life().word(),
                                switch (unit.status()) {
                                    case RUNNING -> unit.life() == Unit.Life.ALIVE ? Standing.GOOD : Standing.BUSY;
                                    case BLOCKED, ERROR -> Standing.BAD;
                                    default -> Standing.BUSY;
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

    /** For those of the models that have had a migration. */
    public static Table migrations(List<KnownModel> models) {
        List<KnownModel> migrated = models.stream()
                .filter(model -> model.latest(MigrationStatus.class).isPresent())
                .toList();
        return Table.of("Migrations", "Migrating, Status, Locked, Waiting for, Message", migrated, model -> {
            MigrationStatus report = model.latest(MigrationStatus.class).orElseThrow();
            return row(
                    Cell.link(model.name(), model),
                    Cell.status(report),
                    report.locked() ? "yes" : "no",
                    report.waitingFor(),
                    report.message());
        });
    }

    public static Table controllers(List<KnownController> controllers) {
        return Table.of(
                "External controllers",
                "Controller, Status, Addresses, Message",
                controllers,
                controller -> row(
                        Cell.link(controller.name(), controller),
                        status(controller.status()),
                        controller
                                .status()
                                .map(ExternalControllerStatus::addresses)
                                .orElse(List.of()),
                        message(controller.status())));
    }

    public static Table blockers(List<Blocker> blockers) {
        return Table.of(
                "Waiting for",
                "Waiting for, Name, Since, Because it",
                blockers,
                blocker -> row(blocker.kind(), blocker.name(), blocker.since(), blocker.reason()));
    }

    public static Table leftovers(List<Resource> leftovers) {
        return Table.of(
                "Left behind", "Left behind, Name", leftovers, leftover -> row(leftover.kind(), leftover.name()));
    }

    /** Without the values, which may hold a secret that was sent by mistake. */
    public static Table letters(List<DeadLetter> letters) {
        return Table.of(
                "Dead letters",
                "Id, Parked, From, Cause",
                letters,
                letter -> row(letter.id(), letter.delivery().time(), letter.origin(), letter.cause()));
    }

    public static Table timeline(List<History.Entry> entries, World world) {
        return Table.of("Timeline", "Time, Kind, What", entries, entry -> switch (entry.message()) {
            case Report report ->
                row(entry.time(), new Cell("report", Standing.of(report), null, null), line(report, world));
            case Event event -> eventRow(entry, world.subjectOf(event).label() + ": " + EventLine.of(event));
            case null, default -> eventRow(entry, entry.type().isEmpty() ? "a record" : entry.type());
        });
    }

    private static List<Cell> eventRow(History.Entry entry, String what) {
        if (entry.parked() != null) {
            return row(
                    entry.time(),
                    new Cell("parked", Standing.BAD, null, null),
                    what + "; " + EventLine.of(entry.parked()));
        }
        if (entry.overtaken() != null) {
            return row(
                    entry.time(),
                    new Cell("overtaken", Standing.GONE, null, null),
                    what + "; " + EventLine.of(entry.overtaken()));
        }
        return row(entry.time(), "event", what);
    }

    /** The report on one line, with its model's name. */
    public static String line(Report report, World world) {
        return ReportLine.of(report, uuid -> world.model(uuid).name());
    }

    private static Cell status(Optional<? extends Report> report) {
        return report.map(Cell::status).orElse(UNANSWERED);
    }

    /** Returns the report's message, after the reasons of its warnings. */
    public static String messageWithWarnings(ApplicationStatus report) {
        String reasons =
                report.warnings().stream().map(Warning::reason).distinct().collect(joining(", "));
        return reasons.isEmpty() ? report.message() : ("Warnings: " + reasons + ". " + report.message()).strip();
    }

    private static String message(Optional<? extends Report> report) {
        return report.map(Report::message).orElse("");
    }
}
