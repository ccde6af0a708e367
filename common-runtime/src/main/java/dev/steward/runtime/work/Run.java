package dev.steward.runtime.work;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One claim being worked on by this replica. */
final class Run implements ReconcileContext {
    /** Why a run was interrupted. */
    enum Stop {
        SUPERSEDED,
        OVERDUE,
        LEASE_LOST,
        SHUTDOWN
    }

    private final Lease claim;
    private final WorkQueue queue;
    private final long leaseNanos;
    private final long claimedAt;
    private volatile long renewedAt;
    private @Nullable Thread reconciling;
    private @Nullable Stop stop;

    /** Times are {@link System#nanoTime} from before the statement, so the lease ends here before it does there. */
    Run(Lease claim, Duration lease, long claimedAt, WorkQueue queue) {
        this.queue = queue;
        this.claim = claim;
        this.leaseNanos = lease.toNanos();
        this.claimedAt = claimedAt;
        this.renewedAt = claimedAt;
    }

    Lease claim() {
        return claim;
    }

    @Override
    public WorkKey key() {
        return claim.key();
    }

    @Override
    public void awaitEarlierRuns() throws InterruptedException {
        queue.awaitEarlierRuns(key());
    }

    @Override
    public void requireLease() {
        if (hasExpired()) {
            throw new LeaseLostException(claim.key());
        }
    }

    boolean hasExpired() {
        return System.nanoTime() - renewedAt >= leaseNanos;
    }

    boolean needsRenewal() {
        return System.nanoTime() - renewedAt >= leaseNanos / 3;
    }

    void renewed(long at) {
        renewedAt = at;
    }

    boolean isOlderThan(Duration age) {
        return System.nanoTime() - claimedAt > age.toNanos();
    }

    /** Calls the reconciler. Only this part of a run can be interrupted; its commit cannot. */
    Outcome reconcile(Reconciler reconciler) throws InterruptedException {
        synchronized (this) {
            if (stop != null) {
                throw new InterruptedException();
            }
            reconciling = Thread.currentThread();
        }
        try {
            return reconciler.reconcile(this);
        } finally {
            synchronized (this) {
                reconciling = null;
                Thread.interrupted();
            }
        }
    }

    synchronized void interrupt(Stop why) {
        if (stop == null) {
            stop = why;
        }
        if (reconciling != null) {
            reconciling.interrupt();
        }
    }

    synchronized @Nullable Stop stop() {
        return stop;
    }
}
