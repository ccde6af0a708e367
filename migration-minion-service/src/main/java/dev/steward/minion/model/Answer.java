package dev.steward.minion.model;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.report.MigrationReported;
import org.jspecify.annotations.Nullable;

/**
 * An agent's result for one phase. It is final.
 *
 * @param failure the reason code, unless it succeeded
 */
public record Answer(@Nullable String failure, String message) {
    public static final Answer SUCCESS = new Answer(null, "");

    public static Answer of(MigrationReported report) {
        return new Answer(report.success() ? null : requireNonNullElse(report.reason(), "Failed"), report.message());
    }
}
