package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.ModelDying;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The time limits of a forced destroy. Force waits one timeout for the model to be empty, and another for its objects
 * to go. The deadline allows for both, and comes closer if the first wait ends early. So the model is gone by any
 * deadline that was reported since the last lock.
 *
 * @param emptyBy when force stops waiting for the model to be empty
 * @param deadline when force stops waiting for anything
 * @param pausedAt when the migration lock began, or null without a lock
 */
public record ForcedDestroyDeadline(
        Duration timeout,
        Instant emptyBy,
        Instant deadline,
        @Nullable Instant pausedAt) {
    /**
     * Returns null for a graceful destroy. A system model gets only one timeout, because none of its objects is
     * deleted.
     *
     * @param retiredUntil when the model's retirement ended, if it had one. Force counts from then, unless half of the
     *     timeout has passed already, because an outage or a block must not use up the applications' time.
     */
    static @Nullable ForcedDestroyDeadline start(
            ModelDying dying, boolean isSystem, @Nullable Instant retiredUntil, Instant now) {
        Duration timeout = dying.timeout();
        if (!dying.force() || timeout == null) {
            return null;
        }
        Instant start =
                retiredUntil != null && now.isBefore(retiredUntil.plus(timeout.dividedBy(2))) ? retiredUntil : now;
        Instant emptyBy = start.plus(timeout);
        return new ForcedDestroyDeadline(timeout, emptyBy, isSystem ? emptyBy : emptyBy.plus(timeout), null);
    }

    ForcedDestroyDeadline emptiedAt(Instant now) {
        return now.isBefore(emptyBy) ? new ForcedDestroyDeadline(timeout, now, now.plus(timeout), pausedAt) : this;
    }

    ForcedDestroyDeadline pause(Instant now) {
        return new ForcedDestroyDeadline(timeout, emptyBy, deadline, requireNonNullElse(pausedAt, now));
    }

    ForcedDestroyDeadline resume(Instant now) {
        Duration paused = Duration.between(requireNonNullElse(pausedAt, now), now);
        return new ForcedDestroyDeadline(timeout, emptyBy.plus(paused), deadline.plus(paused), null);
    }

    boolean waitsForEmptyAt(Instant now) {
        return now.isBefore(emptyBy);
    }

    boolean hasPassedAt(Instant now) {
        return !now.isBefore(deadline);
    }
}
