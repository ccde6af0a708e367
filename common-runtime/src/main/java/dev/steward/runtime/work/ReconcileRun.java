package dev.steward.runtime.work;

import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.work.ReconcileCancelledException.Trigger;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One call of the reconciler on this replica, with its lease and the means to cancel it. */
final class ReconcileRun implements ReconcileContext {
    private static final Logger log = LoggerFactory.getLogger(ReconcileRun.class);

    /** A younger call is never given up. It will probably end by itself, whereas an abandoned write may land much later. */
    private static final Duration CALL_GRACE = Duration.ofMillis(500);

    /** A {@link #call} in progress. */
    private static final class CallInProgress {
        private final long startedAt = System.nanoTime();
        private final BooleanSupplier isSuperseded;
        private final AtomicBoolean checkInProgress = new AtomicBoolean();

        /** The key's wake counter when {@code isSuperseded} was last asked. */
        private volatile long checkedWakes;

        private volatile boolean timedOut;

        CallInProgress(BooleanSupplier isSuperseded, long checkedWakes) {
            this.isSuperseded = isSuperseded;
            this.checkedWakes = checkedWakes;
        }
    }

    private final WorkQueueLease lease;
    private final WorkQueue queue;
    private final long leaseNanos;
    private final long acquiredAt;
    private volatile long renewedAt;
    private volatile @Nullable Trigger cancelledBy;
    private volatile @Nullable CallInProgress currentCall;
    private @Nullable Thread reconcilingThread;

    /**
     * @param acquiredAt the {@link System#nanoTime} from before the SQL statement that gave the lease, so that the lease
     *     ends on this replica before it ends in the database
     */
    ReconcileRun(WorkQueueLease lease, Duration leaseDuration, long acquiredAt, WorkQueue queue) {
        this.queue = queue;
        this.lease = lease;
        this.leaseNanos = leaseDuration.toNanos();
        this.acquiredAt = acquiredAt;
        this.renewedAt = acquiredAt;
    }

    @Override
    public WorkKey key() {
        return lease.key();
    }

    @Override
    public void awaitEarlierRuns() throws InterruptedException {
        queue.awaitEarlierRuns(key());
    }

    @Override
    public void checkBeforeWrite() {
        if (hasLeaseExpired()) {
            throw new ReconcileCancelledException(key(), Trigger.LEASE_LOST);
        }
        requireNotCancelled();
        CallInProgress call = currentCall;
        if (call != null && call.timedOut) {
            throw new ReconcileCancelledException(key(), Trigger.TIMED_OUT);
        }
    }

    @Override
    public <T> T call(CancellableCall<T> call, @Nullable Duration timeLimit, BooleanSupplier isSuperseded)
            throws InterruptedException, TimeoutException {
        var current = new CallInProgress(isSuperseded, lease.wakes());
        currentCall = current;
        // Completing this future also cancels its timer. By then the call has ended, so timeOut does nothing.
        var ended = new CompletableFuture<Boolean>();
        if (timeLimit != null) {
            var _ = ended.completeOnTimeout(false, TimeUnit.NANOSECONDS.convert(timeLimit), TimeUnit.NANOSECONDS)
                    .thenRun(() -> timeOut(current));
        }
        T result;
        try {
            try {
                result = call.call();
            } finally {
                endCall(current);
                ended.complete(true);
            }
        } catch (InterruptedException | RuntimeException e) {
            // Libraries wrap an interruption in various exceptions, so cancellation is checked first.
            FatalErrors.haltIfFatal(e);
            throwIfCancelledOrTimedOut(current);
            throw e;
        }
        throwIfCancelledOrTimedOut(current);
        return result;
    }

    WorkQueueLease lease() {
        return lease;
    }

    boolean hasLeaseExpired() {
        return System.nanoTime() - renewedAt >= leaseNanos;
    }

    boolean needsRenewal() {
        return System.nanoTime() - renewedAt >= leaseNanos / 3;
    }

    void renewed(long at) {
        renewedAt = at;
    }

    boolean isOlderThan(Duration age) {
        return System.nanoTime() - acquiredAt > age.toNanos();
    }

    /** Calls the reconciler. Only this part of a run can be interrupted; its commit cannot. */
    ReconcileOutcome reconcile(Reconciler reconciler) throws InterruptedException {
        synchronized (this) {
            requireNotCancelled();
            reconcilingThread = Thread.currentThread();
        }
        try {
            return reconciler.reconcile(this);
        } finally {
            synchronized (this) {
                reconcilingThread = null;
                Thread.interrupted();
            }
        }
    }

    synchronized void cancel(Trigger trigger) {
        if (cancelledBy == null) {
            cancelledBy = trigger;
        }
        interrupt();
    }

    /**
     * Asks the call in progress whether it is superseded, once for each new value of the key's wake counter. The answer
     * may need the database, so it is awaited on another thread, where it delays no lease's renewal.
     */
    void cancelIfCallIsSuperseded(long wakes) {
        CallInProgress call = currentCall;
        if (call != null
                && System.nanoTime() - call.startedAt >= CALL_GRACE.toNanos()
                && call.checkedWakes != wakes
                && call.checkInProgress.compareAndSet(false, true)) {
            Thread.ofVirtual().name("superseded-check").start(() -> checkSuperseded(call, wakes));
        }
    }

    /** Returns null unless the run has been cancelled. */
    @Nullable
    Trigger cancelledBy() {
        return cancelledBy;
    }

    private void checkSuperseded(CallInProgress call, long wakes) {
        try {
            if (call.isSuperseded.getAsBoolean()) {
                supersede(call);
            }
            call.checkedWakes = wakes;
        } catch (RuntimeException | Error e) {
            FatalErrors.haltIfFatal(e);
            log.debug("The run of {} will be asked again whether it is superseded", key(), e);
        } finally {
            call.checkInProgress.set(false);
        }
    }

    /** The run may have moved on to another call, such as a write that the newer event must wait for. */
    private synchronized void supersede(CallInProgress call) {
        if (call.equals(currentCall)) {
            cancel(Trigger.SUPERSEDED);
        }
    }

    private synchronized void timeOut(CallInProgress call) {
        if (call.equals(currentCall)) {
            call.timedOut = true;
            interrupt();
        }
    }

    /** Ends the call. The interruption by its time limit must not reach the rest of the run. */
    private synchronized void endCall(CallInProgress call) {
        currentCall = null;
        if (call.timedOut && cancelledBy == null) {
            Thread.interrupted();
        }
    }

    private synchronized void interrupt() {
        if (reconcilingThread != null) {
            reconcilingThread.interrupt();
        }
    }

    private void throwIfCancelledOrTimedOut(CallInProgress call) throws TimeoutException {
        requireNotCancelled();
        if (call.timedOut) {
            throw new TimeoutException();
        }
    }

    private void requireNotCancelled() {
        Trigger trigger = cancelledBy;
        if (trigger != null) {
            throw new ReconcileCancelledException(key(), trigger);
        }
    }
}
