package dev.steward.undertaker.model;

import dev.steward.events.report.Reason;
import dev.steward.runtime.intake.IntakeBarrier;
import dev.steward.runtime.work.ReconcileCancelledException;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.undertaker.cluster.ClusterCallException;
import dev.steward.undertaker.cluster.ModelCluster;
import dev.steward.undertaker.model.rules.ClusterObservation;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import dev.steward.undertaker.model.rules.DesiredModelLifecycle;
import dev.steward.undertaker.model.rules.KubernetesCallFailure;
import dev.steward.undertaker.model.rules.LatestModelEvents;
import dev.steward.undertaker.model.rules.ModelCleanupAction;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan;
import dev.steward.undertaker.model.rules.ModelLifecyclePlanner;
import dev.steward.undertaker.model.rules.ModelLifecycleState;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * One run for one model. It plans, and makes the reads and writes that the plans ask for. An event that overrules the run
 * cancels it during a slow read, after the reads, and before each write.
 *
 * @param latestEvents reads the model's events as they are stored now
 */
record ModelLifecycleReconcileLoop(
        DesiredModelLifecycle desired,
        ModelLifecycleState stored,
        ModelCluster cluster,
        IntakeBarrier intake,
        Clock clock,
        ReconcileContext context,
        Supplier<LatestModelEvents> latestEvents) {
    /** After this many writes in a row without an answer, the others are not tried. */
    private static final int MAX_UNANSWERED_WRITES = 3;

    /** A run that waits longer for intake gives its runner back, and is tried again. */
    private static final Duration INTAKE_TIME_LIMIT = Duration.ofSeconds(10);

    /** A plan, with the objects that it rests on. */
    private record PlannedRead(ModelLifecyclePlan.Terminal plan, ModelCluster.Snapshot snapshot) {}

    /**
     * Returns the plan that was carried out.
     *
     * @throws TimeoutException if the plan ends a retirement, and intake has not caught up in time
     */
    ModelLifecyclePlan.Terminal run() throws InterruptedException, TimeoutException {
        ModelLifecyclePlan.Terminal plan = switch (plan(cluster.cachedNamespace(desired.uuid()))) {
            case ModelLifecyclePlan.Terminal terminal -> terminal;
            case ModelLifecyclePlan.Observe observe -> observeAndApply(observe);
        };
        if (plan.state().acceptsRestorableDestroy(stored)) {
            cancelIfOverruledByUnreadEvent();
        }
        return plan;
    }

    /** A restore, or a later time, that Kafka acknowledged before the time came must win, however far intake lags. */
    private void cancelIfOverruledByUnreadEvent() throws InterruptedException, TimeoutException {
        ReconcileContext.CancellableCall<Boolean> isOverruledOnceCaughtUp = () -> {
            intake.awaitAcknowledgedEvents();
            return isOverruled();
        };
        if (context.call(isOverruledOnceCaughtUp, INTAKE_TIME_LIMIT, this::isOverruled)) {
            throw superseded();
        }
    }

    private ModelLifecyclePlan.Terminal observeAndApply(ModelLifecyclePlan.Observe observe)
            throws InterruptedException {
        PlannedRead read;
        try {
            read = context.call(() -> readAndPlan(observe.request()), observe.timeLimit(), this::isOverruled);
        } catch (ClusterCallException e) {
            return afterFailedRead(e.failure());
        } catch (TimeoutException _) {
            return afterFailedRead(KubernetesCallFailure.NO_ANSWER);
        }
        cancelIfOverruled();
        return read.plan() instanceof ModelLifecyclePlan.Write write ? apply(write, read.snapshot()) : read.plan();
    }

    private PlannedRead readAndPlan(ClusterReadRequest request) throws InterruptedException {
        ModelCluster.Snapshot snapshot = cluster.read(desired.uuid(), request).orElseThrow(this::superseded);
        return switch (plan(new ClusterObservation.Read(snapshot.observed()))) {
            case ModelLifecyclePlan.Terminal terminal -> new PlannedRead(terminal, snapshot);
            case ModelLifecyclePlan.Observe again -> readAndPlan(again.request());
        };
    }

    private ModelLifecyclePlan.Terminal afterFailedRead(KubernetesCallFailure failure) {
        cancelIfOverruled();
        // Only a later run reads again after a failure.
        return (ModelLifecyclePlan.Terminal) plan(new ClusterObservation.Failed(failure));
    }

    private ModelLifecyclePlan.Terminal apply(ModelLifecyclePlan.Write plan, ModelCluster.Snapshot snapshot)
            throws InterruptedException {
        try {
            return context.call(
                    () -> write(plan, snapshot),
                    plan.timeLimit(),
                    () -> latestEvents.get().cancelsWriteFor(desired.events()));
        } catch (TimeoutException _) {
            return plan.failed(KubernetesCallFailure.NO_ANSWER);
        }
    }

    /** A write that fails does not hold up the others. The plan fails only if none of them succeeds. */
    private ModelLifecyclePlan.Terminal write(ModelLifecyclePlan.Write plan, ModelCluster.Snapshot snapshot) {
        var failures = new ArrayList<KubernetesCallFailure>();
        boolean anySucceeded = false;
        int unanswered = 0;
        for (ModelCleanupAction action : plan.actions()) {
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

    private ModelLifecyclePlan plan(ClusterObservation observation) {
        return ModelLifecyclePlanner.plan(desired, stored, observation, clock.instant());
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

    private ReconcileCancelledException superseded() {
        return new ReconcileCancelledException(context.key(), ReconcileCancelledException.Trigger.SUPERSEDED);
    }
}
