package dev.steward.simulation;

import dev.steward.runtime.work.ReconcileCancelledException;
import dev.steward.runtime.work.ReconcileCancelledException.Trigger;
import dev.steward.runtime.work.ReconcileContext;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** One call of a real reconciler, which the scheduler advances from one port call to the next. */
final class SimulatedReconcileRun implements ReconcileContext {
    private final Simulation simulation;
    private final SimulatedWorkQueue queue;
    private final WorkKey key;
    private final Coroutine coroutine;
    private BooleanSupplier canContinue = () -> true;
    private Instant hangsUntil = Instant.MAX;
    private ReconcileOutcome outcome;
    private boolean isCancelled;
    private boolean isInterrupted;

    // These fields describe the call in progress. The first is null outside a call.
    private BooleanSupplier isSuperseded;
    private Instant callDeadline = Instant.MAX;

    SimulatedReconcileRun(Simulation simulation, SimulatedWorkQueue queue, WorkKey key, Reconciler reconciler) {
        this.simulation = simulation;
        this.queue = queue;
        this.key = key;
        this.coroutine = new Coroutine(() -> outcome = reconcile(reconciler));
    }

    @Override
    public WorkKey key() {
        return key;
    }

    @Override
    public void checkBeforeWrite() {
        if (!holdsLease()) {
            simulation.reached(SimulationCoverageGoal.WRITE_STOPPED_BY_A_LOST_LEASE);
            throw new ReconcileCancelledException(key, Trigger.LEASE_LOST);
        }
        if (isCancelled || hasCallTimedOut()) {
            throw new ReconcileCancelledException(key, isCancelled ? Trigger.SUPERSEDED : Trigger.TIMED_OUT);
        }
    }

    @Override
    public <T> T call(CancellableCall<T> call, Duration timeLimit, BooleanSupplier superseded)
            throws InterruptedException, TimeoutException {
        isSuperseded = superseded;
        callDeadline = timeLimit == null ? Instant.MAX : simulation.clock.after(timeLimit);
        try {
            T result = call.call();
            throwIfCallWasStopped();
            return result;
        } catch (InterruptedException | RuntimeException e) {
            throwIfCallWasStopped();
            throw e;
        } finally {
            isSuperseded = null;
            callDeadline = Instant.MAX;
        }
    }

    @Override
    public void awaitEarlierRuns() throws InterruptedException {
        List<SimulatedReconcileRun> earlier = queue.otherRunsOfSubject(key);
        await(() -> earlier.stream().noneMatch(queue::holdsLease));
    }

    void await(BooleanSupplier condition) throws InterruptedException {
        block(condition);
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /** Blocks the run, as a call without an answer does, until then or until it is interrupted. */
    void hangUntil(Instant end) {
        hangsUntil = end;
        block(() -> simulation.clock.hasReached(end));
        hangsUntil = Instant.MAX;
    }

    boolean holdsLease() {
        return queue.holdsLease(this);
    }

    boolean canAdvance() {
        return isInterrupted || hasCallTimedOut() || canContinue.getAsBoolean();
    }

    /** Returns when a run that is blocked can next advance by itself. */
    Instant timer() {
        return hangsUntil.isBefore(callDeadline) ? hangsUntil : callDeadline;
    }

    /** Runs the reconciler up to its next port call. All runs share one thread, so each keeps its own interrupt flag. */
    void advance() {
        if (isInterrupted || hasCallTimedOut()) {
            Thread.currentThread().interrupt();
        }
        try {
            coroutine.resume();
        } finally {
            isInterrupted = Thread.interrupted();
        }
    }

    boolean isInCall() {
        return isSuperseded != null;
    }

    void cancelIfSuperseded() {
        if (isSuperseded.getAsBoolean()) {
            cancel();
        }
    }

    void cancel() {
        if (outcome == null) {
            simulation.reached(SimulationCoverageGoal.RUN_CANCELLED);
            isCancelled = true;
            isInterrupted = true;
        }
    }

    /** Returns nothing until the reconciler has returned. */
    Optional<ReconcileOutcome> outcome() {
        return Optional.ofNullable(outcome);
    }

    private void block(BooleanSupplier until) {
        canContinue = until;
        Coroutine.suspend();
        canContinue = () -> true;
    }

    private boolean hasCallTimedOut() {
        return simulation.clock.hasReached(callDeadline);
    }

    private void throwIfCallWasStopped() throws TimeoutException {
        if (isCancelled) {
            throw new ReconcileCancelledException(key, Trigger.SUPERSEDED);
        }
        if (hasCallTimedOut()) {
            simulation.reached(SimulationCoverageGoal.CALL_TIMED_OUT);
            var _ = Thread.interrupted();
            throw new TimeoutException();
        }
    }

    /** The real queue retries after any other exception. Here such an exception fails the history. */
    private ReconcileOutcome reconcile(Reconciler reconciler) {
        try {
            ReconcileOutcome result = reconciler.reconcile(this);
            return isCancelled ? ReconcileOutcome.again(Duration.ZERO) : result;
        } catch (InterruptedException | ReconcileCancelledException _) {
            return ReconcileOutcome.again(Duration.ZERO);
        }
    }
}
