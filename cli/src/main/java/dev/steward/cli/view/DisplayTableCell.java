package dev.steward.cli.view;

import static java.util.stream.Collectors.joining;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.events.report.Report;
import dev.steward.events.value.JsonEnum;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One printable line of text in a table.
 *
 * @param standing the health level that gives the cell its colour
 * @param link the path of the dashboard's page that the cell links to
 * @param time the time that the text shows, so that the dashboard can show it in the reader's time zone
 */
public record DisplayTableCell(
        String text,
        @Nullable HealthLevel standing,
        @Nullable String link,
        @Nullable Instant time) {
    public DisplayTableCell {
        text = SafeText.printable(text, EventLimits.MESSAGE_LENGTH);
    }

    /** Converts a value to a cell. A list is joined with commas, and null becomes an empty cell. */
    public static DisplayTableCell of(@Nullable Object value) {
        return switch (value) {
            case null -> of("");
            case DisplayTableCell cell -> cell;
            case Instant time ->
                new DisplayTableCell(time.truncatedTo(ChronoUnit.SECONDS).toString(), null, null, time);
            case JsonEnum keyword -> of(keyword.word());
            case List<?> items -> of(items.stream().map(String::valueOf).collect(joining(", ")));
            default -> new DisplayTableCell(value.toString(), null, null, null);
        };
    }

    public static DisplayTableCell status(Report report) {
        return new DisplayTableCell(HealthLevel.statusText(report), HealthLevel.of(report), null, null);
    }

    static DisplayTableCell link(String text, EventAndReportProjection subject) {
        String kind = switch (subject) {
            case ModelProjection _ -> "models";
            case ApplicationProjection _ -> "applications";
            case JujuControllerProjection _ -> "controllers";
        };
        return new DisplayTableCell(text, null, kind + "/" + subject.key(), null);
    }
}
