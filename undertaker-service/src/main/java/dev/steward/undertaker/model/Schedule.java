package dev.steward.undertaker.model;

import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** When a model is next looked at, if nothing wakes it. */
public final class Schedule {
    private static final Duration SOONEST = Duration.ofMillis(250);
    private static final Duration LATEST = Duration.ofSeconds(10);

    /** These take seconds to go, and a watch or the provisioner tells when they have. */
    private static final Set<String> TOLD_OF = Set.of("Namespace", Emptiness.APPLICATION, "Service");

    private static final Duration SOONEST_IF_TOLD = Duration.ofSeconds(5);
    private static final Duration LATEST_IF_TOLD = Duration.ofSeconds(30);

    private Schedule() {}

    /**
     * Nothing if only a wake can change anything, or if the round failed and there is no deadline that the queue's
     * backoff could miss.
     *
     * @param blockers as they are reported with this decision
     * @param began the start of the round. A wait that has ended since may have ended after the decision.
     */
    public static Optional<Duration> after(Decision decision, List<Blocker> blockers, Instant began, Instant now) {
        Optional<Duration> deadline = untilForceMovesOn(decision, began, now);
        if (decision.failure() != null && deadline.isEmpty()) {
            return Optional.empty();
        }
        return switch (decision.next()) {
            case AT_ONCE -> Optional.of(Duration.ZERO);
            case SOON ->
                Stream.concat(deadline.stream(), Stream.of(poll(blockers, now))).min(Comparator.naturalOrder());
            case WHEN_WOKEN -> deadline;
        };
    }

    private static Optional<Duration> untilForceMovesOn(Decision decision, Instant began, Instant now) {
        Countdown countdown = decision.progress().countdown();
        Verdict verdict = decision.verdict();
        if (countdown == null || verdict == null || verdict.status() != ModelStatus.Status.DESTROYING) {
            return Optional.empty();
        }
        Instant due = countdown.awaitsEmptiness(began) ? countdown.emptyBy() : countdown.deadline();
        return Optional.of(now.isBefore(due) ? Duration.between(now, due) : Duration.ZERO);
    }

    /** The longer the blockers have stood, the later. */
    private static Duration poll(List<Blocker> blockers, Instant now) {
        return blockers.stream()
                .map(blocker -> {
                    long age = Duration.between(blocker.since(), now).toMillis();
                    return Duration.ofMillis(
                            TOLD_OF.contains(blocker.kind())
                                    ? Math.clamp(age, SOONEST_IF_TOLD.toMillis(), LATEST_IF_TOLD.toMillis())
                                    : Math.clamp(age / 2, SOONEST.toMillis(), LATEST.toMillis()));
                })
                .min(Comparator.naturalOrder())
                .orElse(LATEST);
    }
}
