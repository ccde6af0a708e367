package dev.steward.runtime.work;

/** What the work queue gives a {@link Reconciler} for one run. */
public interface ReconcileContext {
    WorkKey key();

    /**
     * Checks that this replica still holds the key. Call it right before each write to an outside system.
     *
     * @throws LeaseLostException if another replica may have the key by now
     */
    void requireLease();

    /**
     * Waits until every other run of the key's subject that began before this call has ended or lost its lease, on all
     * replicas. Later runs see what the caller has seen, so this is how a service knows that it obeys a lock. Only
     * one key of a subject may call this, because two would wait for each other.
     */
    void awaitEarlierRuns() throws InterruptedException;
}
