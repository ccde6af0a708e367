package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.ModelDying;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The clock of a forced destroy. The deadline allows for both waits, and comes closer if the first ends early, so the
 * model is gone by any deadline that was reported since the last lock.
 *
 * @param emptyBy when force stops waiting for the model to be empty
 * @param deadline when it stops waiting for anything
 * @param pausedAt set under the migration lock
 */
public record Countdown(
        Duration timeout,
        Instant emptyBy,
        Instant deadline,
        @Nullable Instant pausedAt) {
    /** Nothing for a graceful destroy. A system model has no teardown to wait for. */
    static @Nullable Countdown start(ModelDying dying, boolean isSystem, Instant now) {
        Duration timeout = dying.timeout();
        if (!dying.force() || timeout == null) {
            return null;
        }
        Instant emptyBy = now.plus(timeout);
        return new Countdown(timeout, emptyBy, isSystem ? emptyBy : emptyBy.plus(timeout), null);
    }

    Countdown emptied(Instant now) {
        return now.isBefore(emptyBy) ? new Countdown(timeout, now, now.plus(timeout), pausedAt) : this;
    }

    Countdown paused(Instant now) {
        return new Countdown(timeout, emptyBy, deadline, requireNonNullElse(pausedAt, now));
    }

    Countdown resumed(Instant now) {
        Duration pause = Duration.between(requireNonNullElse(pausedAt, now), now);
        return new Countdown(timeout, emptyBy.plus(pause), deadline.plus(pause), null);
    }

    boolean awaitsEmptiness(Instant now) {
        return now.isBefore(emptyBy);
    }

    boolean hasRunOut(Instant now) {
        return !now.isBefore(deadline);
    }
}
