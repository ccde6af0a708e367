package dev.steward.runtime.work;

import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.work.ReconcileCancelledException.Trigger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tracks this replica's runs in progress. It renews their leases, and cancels those that must end. */
final class ActiveReconcileRuns {
    private final Map<ReconcileRun, Thread> runs = new ConcurrentHashMap<>();
    private final WorkQueueTable table;
    private final RuntimeProperties properties;

    ActiveReconcileRuns(WorkQueueTable table, RuntimeProperties properties) {
        this.table = table;
        this.properties = properties;
    }

    void start(ReconcileRun run, Runnable work) {
        Thread thread = Thread.ofVirtual().name("run").unstarted(work);
        runs.put(run, thread);
        thread.start();
    }

    void ended(ReconcileRun run) {
        runs.remove(run);
    }

    List<WorkKey> keys() {
        return runs.keySet().stream().map(ReconcileRun::key).toList();
    }

    /** Cancels the runs that are past their lease or their time limit. It never calls the database. */
    void cancelOverdue() {
        for (ReconcileRun run : runs.keySet()) {
            if (run.hasLeaseExpired()) {
                run.cancel(Trigger.LEASE_LOST);
            } else if (run.isOlderThan(properties.work().runLimit())) {
                run.cancel(Trigger.TIMED_OUT);
            }
        }
    }

    void renewLeases() {
        long now = System.nanoTime();
        List<ReconcileRun> due =
                runs.keySet().stream().filter(ReconcileRun::needsRenewal).toList();
        Set<Long> renewed = table.renew(leasesOf(due));
        due.stream().filter(run -> renewed.contains(run.lease().token())).forEach(run -> run.renewed(now));
    }

    /** Cancels the runs whose keys were woken urgently, and lets the call in progress judge any other wake. */
    void cancelSuperseded() {
        // A younger run is about to end by itself, and is not worth a query.
        List<ReconcileRun> slow = runs.keySet().stream()
                .filter(run -> run.isOlderThan(properties.pollInterval()))
                .toList();
        Map<Long, WorkQueueTable.Wakes> byToken = table.wakes(leasesOf(slow));
        for (ReconcileRun run : slow) {
            WorkQueueTable.Wakes wakes = byToken.get(run.lease().token());
            if (wakes != null && wakes.urgent()) {
                run.cancel(Trigger.SUPERSEDED);
            } else if (wakes != null) {
                run.cancelIfCallIsSuperseded(wakes.count());
            }
        }
    }

    void cancelAll() {
        runs.keySet().forEach(run -> run.cancel(Trigger.SHUTDOWN));
    }

    void awaitEnd(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            for (Thread thread : runs.values()) {
                var _ = thread.join(Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static List<WorkQueueLease> leasesOf(List<ReconcileRun> runs) {
        return runs.stream().map(ReconcileRun::lease).toList();
    }
}
