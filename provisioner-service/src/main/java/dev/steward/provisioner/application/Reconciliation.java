package dev.steward.provisioner.application;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.provisioner.application.observe.ApplicationObserver;
import dev.steward.provisioner.application.observe.ObjectReader;
import dev.steward.provisioner.application.rules.Action;
import dev.steward.provisioner.application.rules.ApplicationPlanner;
import dev.steward.provisioner.application.rules.ApplicationProgress;
import dev.steward.provisioner.application.rules.ApplicationState;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.FreshReads;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.Plan;
import dev.steward.provisioner.application.rules.StatusReports;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.Reason;
import dev.steward.runtime.work.Outcome;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run for one application. It observes, plans and writes until the plan is to store its progress or to report.
 * The cache has each write at once, so the next step needs no call to see it.
 */
final class Reconciliation {
    /** After so many steps the run backs off, so that a fight with another writer cannot keep a runner busy. */
    private static final int MOST_STEPS = 8;

    private static final Duration NEXT_PODS = Duration.ofMillis(250);

    /** @param report the one to publish, if the run came that far */
    record Result(
            Outcome next, ApplicationState state, @Nullable ApplicationStatus report) {}

    private final DesiredApplication desired;
    private final ApplicationState state;
    private final ApplicationObserver observer;
    private final ObjectReader reader;
    private final GuardedWriter writer;
    private final Clock clock;
    private @Nullable Condition refusal;
    private @Nullable ClusterException conflict;
    private boolean hasWritten;
    private boolean hasReadAfresh;

    Reconciliation(
            DesiredApplication desired,
            ApplicationState state,
            ApplicationObserver observer,
            ObjectReader reader,
            GuardedWriter writer,
            Clock clock) {
        this.desired = desired;
        this.state = state;
        this.observer = observer;
        this.reader = reader;
        this.writer = writer;
        this.clock = clock;
    }

    Result run() throws InterruptedException {
        try {
            for (int step = 0; step < MOST_STEPS; step++) {
                Optional<Result> result = step();
                if (result.isPresent()) {
                    return result.get();
                }
            }
            return unreported(
                    Outcome.failed(conflict == null ? "The objects keep changing" : conflict.getMessage()),
                    state.progress());
        } catch (ClusterException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            Outcome failed = Outcome.failed(e.getMessage());
            return reasonFor(e)
                    .map(reason -> reported(
                            failed,
                            state.progress(),
                            StatusReports.unobserved(desired, state.report(), reason.because(e.getMessage()))))
                    .orElse(unreported(failed, state.progress()));
        }
    }

    boolean hasReadAfresh() {
        return hasReadAfresh;
    }

    /** Returns nothing if another step is to follow. */
    private Optional<Result> step() throws InterruptedException {
        ObservedApplication found = observer.observe(desired, state.progress(), reader);
        ObservedApplication observed = refusal == null ? found : found.withObstacle(refusal);
        Plan plan = ApplicationPlanner.plan(desired, state.progress(), observed, clock.instant());
        if (!reader.isFresh() && FreshReads.areNeededFor(plan, desired, state, observed)) {
            reader.setFresh(true);
            hasReadAfresh = true;
            return step();
        }
        return switch (plan) {
            case Plan.Store(ApplicationProgress next) ->
                Optional.of(ApplicationPlanner.conditionAfter(next, desired, observed, clock.instant())
                        .map(condition -> report(next, observed, condition))
                        .orElseGet(() -> unreported(Outcome.again(Duration.ZERO), next)));
            case Plan.Report(Condition condition) -> Optional.of(report(state.progress(), observed, condition));
            case Plan.Write write -> {
                hasWritten = true;
                conflict = null;
                reader.setFresh(false);
                new ActionExecutor(writer, reader, observed)
                        .execute(write)
                        .ifPresent(failure -> handle(failure, write, observed));
                yield Optional.empty();
            }
        };
    }

    /** A refused change becomes an obstacle, so that the next step can still scale. A conflict is read again. */
    private void handle(FailedWrite failure, Plan.Write plan, ObservedApplication observed) {
        ClusterException cause = failure.cause();
        if (cause.kind() == ClusterException.Kind.STALE
                && observed.object(failure.object()).isPresent()) {
            conflict = cause;
            reader.distrust(failure.object());
        } else if (cause.kind() == ClusterException.Kind.REFUSED
                && refusal == null
                && plan.actions().contains(new Action.Put(failure.object()))) {
            refusal = failure.asRefusal();
        } else {
            throw cause;
        }
    }

    private Result report(ApplicationProgress progress, ObservedApplication observed, Condition condition) {
        ApplicationStatus report =
                StatusReports.of(desired, state.with(progress), observed, condition, clock.instant());
        Condition timed =
                reader.sawUnwatched() && condition.status() != Status.REMOVED ? condition.polled() : condition;
        if (desired.allowsRecording()) {
            new EventRecorder(writer, clock.instant()).record(observed, state.report(), report);
            timed = timed.recheckWithin(EventRecorder.leavesPods(observed) ? NEXT_PODS : null);
        }
        Duration recheck = timed.recheck();
        Outcome next = recheck != null
                ? Outcome.again(recheck)
                : refusal != null ? Outcome.failed(refusal.describe()) : Outcome.done();
        return reported(next, progress, report);
    }

    /** Newer versions alone are not worth a write to the database, unless this run has made them. */
    private Result reported(Outcome next, ApplicationProgress progress, ApplicationStatus report) {
        boolean unchanged = !hasWritten && progress.equals(state.progress()) && report.equals(state.report());
        return new Result(next, unchanged ? state : new ApplicationState(progress, report, reader.versions()), report);
    }

    private Result unreported(Outcome next, ApplicationProgress progress) {
        return new Result(next, new ApplicationState(progress, state.report(), reader.versions()), null);
    }

    /** A pod or a claim that changed under a write is no news: the watch is about to show it. */
    private static Optional<Reason> reasonFor(ClusterException failure) {
        return switch (failure.kind()) {
            case STALE -> Optional.empty();
            case UNREACHABLE -> Optional.of(Reason.CLUSTER_UNREACHABLE);
            case UNAUTHENTICATED -> Optional.of(Reason.CREDENTIAL_INVALID);
            case REFUSED -> Optional.of(Reason.CLUSTER_REFUSED);
        };
    }
}
