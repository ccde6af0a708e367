package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.report.Blocker;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far a destroy has got in its wait for the provisioner to take the applications down.
 *
 * @param applications how many it was waiting for when its last run ended
 * @param since when that wait began, or null if it is waiting for none
 */
public record ApplicationRemovalProgress(
        int applications, @Nullable Instant since) {
    static final ApplicationRemovalProgress NONE = new ApplicationRemovalProgress(0, null);

    /** Reads a stored row. One from an earlier release has these facts only in the blockers of its last report. */
    static ApplicationRemovalProgress ofStored(@Nullable ApplicationRemovalProgress stored, List<Blocker> reported) {
        if (stored != null) {
            return stored;
        }
        List<Instant> times = reported.stream()
                .filter(blocker -> blocker.kind().equals(ModelEmptinessCheck.APPLICATION))
                .map(Blocker::since)
                .sorted()
                .toList();
        return times.isEmpty() ? NONE : new ApplicationRemovalProgress(times.size(), times.getFirst());
    }

    ApplicationRemovalProgress update(int left, Instant now) {
        return left == 0 ? NONE : new ApplicationRemovalProgress(left, requireNonNullElse(since, now));
    }

    boolean hasTakenLongerThan(Duration duration, Instant now) {
        return since != null && since.plus(duration).isBefore(now);
    }
}
