package dev.steward.minion.model;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.runtime.lane.Lanes;
import org.jspecify.annotations.Nullable;

/**
 * How the sender has said that a migration ends.
 *
 * @param success its highest event of SUCCESS or a later phase
 * @param abortedAt the version of its highest ABORT or ABORTDONE, or 0
 */
public record Ending(@Nullable MigrationPhaseChanged success, long abortedAt) {
    static final Ending NONE = new Ending(null, 0);

    Ending with(MigrationPhaseChanged event) {
        return new Ending(
                event.phase().succeeded() ? Lanes.highest(success, event) : success,
                event.phase().aborted() ? Math.max(abortedAt, event.version()) : abortedAt);
    }
}
