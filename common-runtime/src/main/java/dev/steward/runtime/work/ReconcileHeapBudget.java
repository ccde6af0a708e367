package dev.steward.runtime.work;

import java.util.HashMap;
import java.util.Map;

/**
 * Shares a part of the heap among the runs in progress. A run gets memory only if it leaves as much free as it holds,
 * or a sixth of the budget if that is less. So large runs take turns and always leave room for small ones.
 */
final class ReconcileHeapBudget {
    private final long total;
    private final Map<WorkQueueLease, Long> byRun = new HashMap<>();
    private final Map<String, Long> bySubject = new HashMap<>();
    private long taken;

    ReconcileHeapBudget(long total) {
        this.total = total;
    }

    /**
     * Returns whether the run may use this many more bytes. A run is charged at most a third of the budget, so every
     * run fits at some time. A subject gets at most half, so it cannot keep another subject's large run out.
     */
    synchronized boolean tryTake(WorkQueueLease run, long bytes) {
        String subject = run.key().subject();
        long held = byRun.getOrDefault(run, 0L);
        long more = Math.min(bytes, total / 3 - held);
        boolean leavesRoom = more == 0 || taken + more + Math.min(held + more, total / 6) <= total;
        if (!leavesRoom || bySubject.getOrDefault(subject, 0L) + more > total / 2) {
            return false;
        }
        taken += more;
        byRun.merge(run, more, Long::sum);
        bySubject.merge(subject, more, Long::sum);
        return true;
    }

    synchronized void release(WorkQueueLease run) {
        Long held = byRun.remove(run);
        if (held != null) {
            taken -= held;
            bySubject.computeIfPresent(run.key().subject(), (_, sum) -> sum > held ? sum - held : null);
        }
    }
}
