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
public record DrainProgress(int applications, @Nullable Instant since) {
    static final DrainProgress NONE = new DrainProgress(0, null);

    /** Reads a stored row. One from an earlier release has these facts only in the blockers of its last report. */
    static DrainProgress ofStored(@Nullable DrainProgress stored, List<Blocker> reported) {
        if (stored != null) {
            return stored;
        }
        List<Instant> times = reported.stream()
                .filter(blocker -> blocker.kind().equals(DrainCheck.APPLICATION))
                .map(Blocker::since)
                .sorted()
                .toList();
        return times.isEmpty() ? NONE : new DrainProgress(times.size(), times.getFirst());
    }

    DrainProgress update(int left, Instant now) {
        return left == 0 ? NONE : new DrainProgress(left, requireNonNullElse(since, now));
    }

    boolean hasTakenLongerThan(Duration duration, Instant now) {
        return since != null && since.plus(duration).isBefore(now);
    }
}
