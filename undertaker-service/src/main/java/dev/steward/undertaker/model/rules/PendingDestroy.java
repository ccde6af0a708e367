package dev.steward.undertaker.model.rules;

import dev.steward.events.input.ModelDying;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A destroy that has been requested and not yet accepted, so that {@code restored} can still withdraw it.
 *
 * @param firstVersion the version of the first {@code dying} event that the undertaker saw of this destroy
 * @param firstSeen when it saw that event. The operator's least waiting time counts from here.
 * @param retiredUntil the earliest time at which the destroy may be accepted, or null if the model is not retired
 */
public record PendingDestroy(
        long firstVersion, Instant firstSeen, @Nullable Instant retiredUntil) {
    /** Returns the destroy with the later of the event's {@code notBefore} and the end of the least waiting time. */
    PendingDestroy scheduledBy(ModelDying dying, Duration minDelay) {
        Instant until = dying.notBefore();
        Instant earliest = firstSeen.plus(minDelay);
        if (minDelay.isPositive() && (until == null || until.isBefore(earliest))) {
            until = earliest;
        }
        return new PendingDestroy(firstVersion, firstSeen, until);
    }
}
