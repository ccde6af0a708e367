package dev.steward.cli.view;

import static java.util.stream.Collectors.joining;

import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Standing;
import dev.steward.cli.state.Subject;
import dev.steward.events.Limits;
import dev.steward.events.Text;
import dev.steward.events.report.Report;
import dev.steward.events.value.Keyword;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One printable line of text.
 *
 * @param link the dashboard's page for it
 * @param time the text is this time, which the dashboard shows in the reader's own zone
 */
public record Cell(
        String text,
        @Nullable Standing standing,
        @Nullable String link,
        @Nullable Instant time) {
    public Cell {
        text = Text.printable(text, Limits.MESSAGE_LENGTH);
    }

    /** A cell stays itself, a list is joined, and null is empty. */
    public static Cell of(@Nullable Object value) {
        return switch (value) {
            case null -> of("");
            case Cell cell -> cell;
            case Instant time -> new Cell(time.truncatedTo(ChronoUnit.SECONDS).toString(), null, null, time);
            case Keyword keyword -> of(keyword.word());
            case List<?> items -> of(items.stream().map(String::valueOf).collect(joining(", ")));
            default -> new Cell(value.toString(), null, null, null);
        };
    }

    public static Cell status(Report report) {
        return new Cell(Standing.word(report), Standing.of(report), null, null);
    }

    static Cell link(String text, Subject subject) {
        String kind = switch (subject) {
            case KnownModel _ -> "models";
            case KnownApplication _ -> "applications";
            case KnownController _ -> "controllers";
        };
        return new Cell(text, null, kind + "/" + subject.key(), null);
    }
}
