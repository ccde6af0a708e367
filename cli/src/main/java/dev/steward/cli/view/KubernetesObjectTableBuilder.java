package dev.steward.cli.view;

import static dev.steward.cli.view.DisplayTable.row;
import static java.util.Comparator.comparing;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Warning;
import java.util.List;
import java.util.function.Function;

/** Builds the tables of the objects, images and warnings that applications report. */
public final class KubernetesObjectTableBuilder {
    /** One entry of an application's report. */
    public record Entry<T>(ApplicationProjection application, T value) {}

    private KubernetesObjectTableBuilder() {}

    /** Returns the applications' objects, with the unhealthy ones first. */
    public static List<Entry<ObjectStatus>> objectsOf(List<ApplicationProjection> applications) {
        return entries(applications, ApplicationStatus::objects).stream()
                .sorted(comparing(entry -> HealthLevel.of(entry.value().status())))
                .toList();
    }

    public static DisplayTable objects(List<Entry<ObjectStatus>> objects) {
        return DisplayTable.of("Objects", "Object, Application, Status, Message", objects, entry -> {
            ObjectStatus object = entry.value();
            return row(
                    object.kind() + " " + object.name(),
                    entry.application().name(),
                    new DisplayTableCell(object.status().word(), HealthLevel.of(object.status()), null, null),
                    object.message());
        });
    }

    public static DisplayTable images(List<ApplicationProjection> applications) {
        return DisplayTable.of(
                "Images",
                "Application, Image",
                entries(applications, ApplicationStatus::images),
                entry -> row(entry.application().name(), entry.value()));
    }

    public static DisplayTable warnings(List<Warning> warnings) {
        return DisplayTable.of(
                "Warnings",
                "Warning, Since, Message",
                warnings,
                warning -> row(warning.reason(), warning.since(), warning.message()));
    }

    /** Returns the warnings of these applications, each with its application's path before the message. */
    public static List<Warning> warningsOf(List<ApplicationProjection> applications) {
        return entries(applications, ApplicationStatus::warnings).stream()
                .map(entry -> new Warning(
                        entry.value().reason(),
                        entry.application().path() + ": " + entry.value().message(),
                        entry.value().since()))
                .toList();
    }

    private static <T> List<Entry<T>> entries(
            List<ApplicationProjection> applications, Function<ApplicationStatus, List<T>> part) {
        return applications.stream()
                .flatMap(application -> application.status().stream()
                        .filter(report -> HealthLevel.of(report) != HealthLevel.GONE)
                        .flatMap(report -> part.apply(report).stream())
                        .map(value -> new Entry<>(application, value)))
                .toList();
    }
}
