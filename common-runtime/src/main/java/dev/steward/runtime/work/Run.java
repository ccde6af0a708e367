package dev.steward.runtime.work;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One claim being worked on by this replica. */
final class Run implements Lease {
    /** Why a run was interrupted. */
    enum Stop {
        SUPERSEDED,
        OVERDUE,
        LEASE_LOST,
        SHUTDOWN
    }

    private final Claim claim;
    private final long leaseNanos;
    private final long claimedAt;
    private volatile long renewedAt;
    private @Nullable Thread reconciling;
    private @Nullable Stop stop;

    /** Times are {@link System#nanoTime} from before the statement, so the lease ends here before it does there. */
    Run(Claim claim, Duration lease, long claimedAt) {
        this.claim = claim;
        this.leaseNanos = lease.toNanos();
        this.claimedAt = claimedAt;
        this.renewedAt = claimedAt;
    }

    Claim claim() {
        return claim;
    }

    @Override
    public void require() {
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
            return reconciler.reconcile(claim.key(), this);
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
