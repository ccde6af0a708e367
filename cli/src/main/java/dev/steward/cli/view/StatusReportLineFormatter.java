package dev.steward.cli.view;

import dev.steward.events.SafeText;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import dev.steward.events.report.Unit;
import dev.steward.events.report.Warning;
import dev.steward.events.value.ModelUuid;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Formats a report as one line, with its subject, status, reason and message. */
public final class StatusReportLineFormatter {
    private static final int LENGTH = 4000;
    private static final int LISTED = 5;
    private static final int SHORT_UUID = 8;

    private StatusReportLineFormatter() {}

    public static String of(Report report) {
        return of(report, uuid -> uuid.value().substring(0, SHORT_UUID));
    }

    /** Formats the report, and uses the function to turn the UUID of a model into its name. */
    public static String of(Report report, Function<ModelUuid, String> names) {
        String state = switch (report) {
            case ModelStatus model -> model(model);
            case ApplicationStatus application -> application(application, names.apply(application.modelUuid()));
            case MigrationStatus migration -> migration(migration, names.apply(migration.modelUuid()));
            case MigrationReported answer ->
                "migration %s/%s: %s %s on %s"
                        .formatted(
                                names.apply(answer.modelUuid()),
                                answer.migrationId(),
                                answer.phase(),
                                answer.success() ? "succeeded" : "failed",
                                answer.agent());
            case ExternalControllerStatus controller ->
                "controller " + named(controller.alias(), controller.controllerUuid()) + ": "
                        + controller.status().word() + listed("at", controller.addresses().stream());
        };
        String reason = report.reason() == null ? "" : " [" + report.reason() + "]";
        String message =
                report.message().isBlank() ? "" : " - " + report.message().strip();
        return SafeText.printable(state + reason + message, LENGTH);
    }

    private static String model(ModelStatus model) {
        return "model " + named(model.name(), model.modelUuid()) + ": "
                + model.status().word()
                + listed("held by", model.blockers().stream().map(blocker -> blocker.kind() + " " + blocker.name()))
                + listed("left behind", model.leftovers().stream().map(left -> left.kind() + " " + left.name()))
                + listed("deadline", Stream.ofNullable(model.deadline()))
                + warnings(model.warnings());
    }

    private static String application(ApplicationStatus application, String model) {
        return "application " + model + "/" + application.name() + ": "
                + application.status().word() + ", " + application.readyUnits() + "/" + application.scale() + " ready"
                + objects(application)
                + listed(
                        "departing",
                        application.units().stream()
                                .filter(unit -> unit.life() == Unit.Life.DYING)
                                .map(Unit::name))
                + listed("retained", application.retainedVolumes().stream())
                + warnings(application.warnings());
    }

    private static String warnings(List<Warning> warnings) {
        return listed("warnings", warnings.stream().map(Warning::reason).distinct());
    }

    private static String objects(ApplicationStatus application) {
        long active = application.objects().stream()
                .filter(object -> object.status() == ApplicationStatus.Status.ACTIVE)
                .count();
        return application.objects().isEmpty()
                ? ""
                : ", " + active + "/" + application.objects().size() + " objects active";
    }

    private static String migration(MigrationStatus migration, String model) {
        return "migration " + model + "/" + migration.migrationId() + ": " + migration.phase()
                + " " + migration.outcome().word() + (migration.locked() ? ", locked" : "")
                + listed("waiting for", migration.waitingFor().stream())
                + listed("failed on", migration.failed().stream().map(MigrationStatus.Failure::agent));
    }

    private static String named(@Nullable Object name, Object uuid) {
        return name == null ? uuid.toString() : name + " (" + uuid + ")";
    }

    private static String listed(String label, Stream<?> items) {
        List<String> all = items.map(String::valueOf).toList();
        if (all.isEmpty()) {
            return "";
        }
        String more = all.size() > LISTED ? " and " + (all.size() - LISTED) + " more" : "";
        return "; " + label + " " + all.stream().limit(LISTED).collect(Collectors.joining(", ")) + more;
    }
}
