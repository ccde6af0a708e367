package dev.steward.undertaker.model;

import dev.steward.events.report.Reason;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.RunCancelledException;
import dev.steward.undertaker.cluster.ClusterCallException;
import dev.steward.undertaker.cluster.ModelCluster;
import dev.steward.undertaker.model.rules.Action;
import dev.steward.undertaker.model.rules.ClusterFailure;
import dev.steward.undertaker.model.rules.ClusterObservation;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import dev.steward.undertaker.model.rules.DesiredLifecycle;
import dev.steward.undertaker.model.rules.LatestModelEvents;
import dev.steward.undertaker.model.rules.LifecyclePlanner;
import dev.steward.undertaker.model.rules.LifecycleState;
import dev.steward.undertaker.model.rules.Plan;
import java.time.Clock;
import java.util.ArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * One run for one model. It plans, and makes the reads and writes that the plans ask for. An event that overrules the run
 * cancels it during a slow read, after the reads, and before each write.
 *
 * @param latestEvents reads the model's events as they are stored now
 */
record LifecycleReconcileLoop(
        DesiredLifecycle desired,
        LifecycleState stored,
        ModelCluster cluster,
        Clock clock,
        ReconcileContext context,
        Supplier<LatestModelEvents> latestEvents) {
    /** After this many writes in a row without an answer, the others are not tried. */
    private static final int MAX_UNANSWERED_WRITES = 3;

    /** A plan, with the objects that it rests on. */
    private record PlannedRead(Plan.Terminal plan, ModelCluster.Snapshot snapshot) {}

    /** Returns the plan that was carried out. */
    Plan.Terminal run() throws InterruptedException {
        return switch (plan(cluster.cachedNamespace(desired.uuid()))) {
            case Plan.Terminal terminal -> terminal;
            case Plan.Observe observe -> observeAndApply(observe);
        };
    }

    private Plan.Terminal observeAndApply(Plan.Observe observe) throws InterruptedException {
        PlannedRead read;
        try {
            read = context.call(() -> readAndPlan(observe.request()), observe.timeLimit(), this::isOverruled);
        } catch (ClusterCallException e) {
            return afterFailedRead(e.failure());
        } catch (TimeoutException _) {
            return afterFailedRead(ClusterFailure.NO_ANSWER);
        }
        cancelIfOverruled();
        return read.plan() instanceof Plan.Write write ? apply(write, read.snapshot()) : read.plan();
    }

    private PlannedRead readAndPlan(ClusterReadRequest request) throws InterruptedException {
        ModelCluster.Snapshot snapshot = cluster.read(desired.uuid(), request).orElseThrow(this::superseded);
        return switch (plan(new ClusterObservation.Read(snapshot.observed()))) {
            case Plan.Terminal terminal -> new PlannedRead(terminal, snapshot);
            case Plan.Observe again -> readAndPlan(again.request());
        };
    }

    private Plan.Terminal afterFailedRead(ClusterFailure failure) {
        cancelIfOverruled();
        // Only a later run reads again after a failure.
        return (Plan.Terminal) plan(new ClusterObservation.Failed(failure));
    }

    private Plan.Terminal apply(Plan.Write plan, ModelCluster.Snapshot snapshot) throws InterruptedException {
        try {
            return context.call(
                    () -> write(plan, snapshot),
                    plan.timeLimit(),
                    () -> latestEvents.get().cancelsWriteFor(desired.events()));
        } catch (TimeoutException _) {
            return plan.failed(ClusterFailure.NO_ANSWER);
        }
    }

    /** A write that fails does not hold up the others. The plan fails only if none of them succeeds. */
    private Plan.Terminal write(Plan.Write plan, ModelCluster.Snapshot snapshot) {
        var failures = new ArrayList<ClusterFailure>();
        boolean anySucceeded = false;
        int unanswered = 0;
        for (Action action : plan.actions()) {
            try {
                snapshot.write(action, this::requireStillAllowedToWrite);
                anySucceeded = true;
                unanswered = 0;
            } catch (ClusterCallException e) {
                // This throws if the call was cancelled or timed out, which is no failure of the cluster.
                context.checkBeforeWrite();
                failures.add(e.failure().during(action));
                unanswered = e.failure().reason() == Reason.CLUSTER_UNREACHABLE ? unanswered + 1 : 0;
            }
            if (unanswered == MAX_UNANSWERED_WRITES) {
                break;
            }
        }
        return anySucceeded ? plan : plan.failed(failures.getFirst());
    }

    private Plan plan(ClusterObservation observation) {
        return LifecyclePlanner.plan(desired, stored, observation, clock.instant());
    }

    /** Reads the row itself, because the queue notices an event only after a delay. */
    private void requireStillAllowedToWrite() {
        cancelIfOverruled();
        context.checkBeforeWrite();
    }

    private void cancelIfOverruled() {
        if (isOverruled()) {
            throw superseded();
        }
    }

    private boolean isOverruled() {
        return latestEvents.get().overrules(desired.events());
    }

    private RunCancelledException superseded() {
        return new RunCancelledException(context.key(), RunCancelledException.Trigger.SUPERSEDED);
    }
}
