package dev.steward.undertaker.model.rules;

import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Computes when a model is next reconciled, if nothing wakes it. */
public final class RequeueDelay {
    private static final Duration SHORTEST_POLL = Duration.ofMillis(250);
    private static final Duration LONGEST_POLL = Duration.ofSeconds(10);

    /** These kinds of blocker take seconds to go, and a watch or the provisioner wakes the model when they have. */
    private static final Set<String> WATCHED_KINDS = Set.of("Namespace", ModelEmptinessCheck.APPLICATION, "Service");

    private static final Duration SHORTEST_POLL_IF_WATCHED = Duration.ofSeconds(5);
    private static final Duration LONGEST_POLL_IF_WATCHED = Duration.ofSeconds(30);

    private RequeueDelay() {}

    /**
     * Returns the delay after a plan. Returns nothing if only a wake can change anything, or if the run failed and there is
     * no deadline that the queue's backoff could miss.
     *
     * @param blockers the blockers of the report that stands after the plan
     * @param runStart is used to pick the deadline, because one that has passed during the run may have passed after the
     *     plan was made
     */
    public static Optional<Duration> after(
            ModelLifecyclePlan.Terminal plan, List<Blocker> blockers, Instant runStart, Instant now) {
        if (!(plan instanceof ModelLifecyclePlan.Report report)) {
            return plan instanceof ModelLifecyclePlan.AwaitAcceptance ? Optional.empty() : Optional.of(Duration.ZERO);
        }
        Optional<Duration> forced = untilForceMovesOn(report, runStart, now);
        if (report.failure() != null && forced.isEmpty()) {
            return Optional.empty();
        }
        Optional<Duration> deadline = forced.or(() -> untilRetirementEnds(report, runStart, now));
        return switch (report.recheck()) {
            case POLL ->
                Stream.concat(deadline.stream(), Stream.of(pollInterval(blockers, now)))
                        .min(Comparator.naturalOrder());
            case WHEN_WOKEN -> deadline;
        };
    }

    private static Optional<Duration> untilForceMovesOn(
            ModelLifecyclePlan.Report report, Instant runStart, Instant now) {
        ForcedDestroyDeadline force = report.state().force();
        if (force == null || report.condition().status() != Status.DESTROYING) {
            return Optional.empty();
        }
        Instant due = force.waitsForEmptyAt(runStart) ? force.emptyBy() : force.deadline();
        return Optional.of(until(due, now));
    }

    private static Optional<Duration> untilRetirementEnds(
            ModelLifecyclePlan.Report report, Instant runStart, Instant now) {
        return Optional.ofNullable(report.state().retiredUntil())
                .filter(runStart::isBefore)
                .map(due -> until(due, now));
    }

    private static Duration until(Instant due, Instant now) {
        return now.isBefore(due) ? Duration.between(now, due) : Duration.ZERO;
    }

    /** The interval grows with the age of the blockers. */
    private static Duration pollInterval(List<Blocker> blockers, Instant now) {
        return blockers.stream()
                .map(blocker -> {
                    long age = Duration.between(blocker.since(), now).toMillis();
                    return Duration.ofMillis(
                            WATCHED_KINDS.contains(blocker.kind())
                                    ? Math.clamp(
                                            age,
                                            SHORTEST_POLL_IF_WATCHED.toMillis(),
                                            LONGEST_POLL_IF_WATCHED.toMillis())
                                    : Math.clamp(age / 2, SHORTEST_POLL.toMillis(), LONGEST_POLL.toMillis()));
                })
                .min(Comparator.naturalOrder())
                .orElse(LONGEST_POLL);
    }
}
