package dev.steward.cli.view;

import static dev.steward.cli.view.DisplayTable.row;
import static java.util.stream.Collectors.joining;

import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Warning;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Builds the tables of models and of their guard rails, and collects their warnings. */
public final class ModelTableBuilder {
    private ModelTableBuilder() {}

    public static DisplayTable models(List<ModelProjection> models) {
        return DisplayTable.of(
                        "Models",
                        "Model, Status, Active, UUID, Deadline, Labels, Message",
                        models,
                        ModelTableBuilder::model)
                .withoutEmpty("Deadline")
                .withoutEmpty("Labels");
    }

    /** Returns the guard rails that were last asked for. They are in force once the model is available. */
    public static DisplayTable guardRails(List<GuardRailEntry> entries) {
        return DisplayTable.of("Guard rails", "Guard rail, Value", entries, entry -> row(entry.path(), entry.value()));
    }

    public static List<GuardRailEntry> guardRailsOf(ModelProjection model) {
        return model.latest(ModelCreated.class)
                .filter(_ -> !model.hasEnded())
                .map(created -> GuardRailEntry.allOf(created.guardRails()))
                .orElse(List.of());
    }

    /** Returns the models' own warnings, each with its model's name before the message. */
    public static List<Warning> warningsOf(List<ModelProjection> models) {
        return models.stream()
                .flatMap(model -> model.status().stream()
                        .flatMap(report -> report.warnings().stream())
                        .map(warning -> new Warning(
                                warning.reason(), model.name() + ": " + warning.message(), warning.since())))
                .toList();
    }

    /** Returns the labels in the form {@code team=a, tier=gold}. */
    public static String labels(ModelStatus report) {
        return report.labels().entrySet().stream()
                .map(label -> label.getKey() + "=" + label.getValue())
                .collect(joining(", "));
    }

    private static List<DisplayTableCell> model(ModelProjection model) {
        List<HealthLevel> applications = model.applications().stream()
                .flatMap(application -> application.status().stream())
                .map(HealthLevel::of)
                .filter(standing -> standing != HealthLevel.GONE)
                .toList();
        Optional<ModelStatus> report = model.status();
        return row(
                DisplayTableCell.link(model.name(), model),
                StatusTableBuilder.status(report),
                Collections.frequency(applications, HealthLevel.GOOD) + "/" + applications.size(),
                model.uuid(),
                report.map(ModelStatus::deadline)
                        .map(time -> new DisplayTableCell(RelativeTime.of(time, Instant.now()), null, null, time))
                        .orElse(null),
                report.map(ModelTableBuilder::labels).orElse(""),
                report.map(StatusTableBuilder::messageWithWarnings).orElse(""));
    }
}
