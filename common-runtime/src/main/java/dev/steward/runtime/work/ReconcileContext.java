package dev.steward.runtime.work;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What the work queue gives a {@link Reconciler} for one run.
 *
 * <p>The queue cancels a run when a newer event supersedes it, when it takes too long, when its lease ends and when the
 * service stops. In each case it interrupts the run's thread, makes {@link #checkBeforeWrite} throw {@link
 * ReconcileCancelledException}, and discards the run's outcome. A reconciler may also throw that exception itself.
 */
public interface ReconcileContext {
    /** Work on an outside system that ends soon after its thread is interrupted. */
    interface CancellableCall<T> {
        T call() throws InterruptedException;
    }

    WorkKey key();

    /**
     * Checks that the run may still write. Call it right before each write to an outside system.
     *
     * @throws ReconcileCancelledException if another replica may have the key by now, if the run has been cancelled, or if the
     *     current {@link #call} is past its time limit
     */
    void checkBeforeWrite();

    /**
     * Makes a call on the run's own thread, and interrupts it if it takes too long or is superseded. Calls do not nest.
     *
     * @param timeLimit null if only the limit of the whole run applies
     * @param isSuperseded cancels the run if it returns true. The queue asks it, on another thread, when the key is woken
     *     during a call that has lasted half a second. A quicker call always ends by itself.
     * @throws TimeoutException if the time limit has passed. The call has ended, and the run goes on.
     * @throws ReconcileCancelledException if the run was cancelled during the call
     */
    <T> T call(CancellableCall<T> call, @Nullable Duration timeLimit, BooleanSupplier isSuperseded)
            throws InterruptedException, TimeoutException;

    /**
     * Waits until every other run of the key's subject that began before this call has ended or lost its lease, on all
     * replicas. Later runs see what the caller has seen, so this is how a service knows that it obeys a lock. Only
     * one key of a subject may call this, because two would wait for each other.
     */
    void awaitEarlierRuns() throws InterruptedException;
}
