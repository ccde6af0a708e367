package dev.steward.runtime.work;

import static java.util.stream.Collectors.toSet;

import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** This replica's runs in progress: it keeps their leases alive and interrupts those that must end. */
final class ActiveRuns {
    private final Map<Run, Thread> runs = new ConcurrentHashMap<>();
    private final WorkTable table;
    private final RuntimeProperties properties;

    ActiveRuns(WorkTable table, RuntimeProperties properties) {
        this.table = table;
        this.properties = properties;
    }

    void start(Run run, Runnable work) {
        Thread thread = Thread.ofVirtual().name("run").unstarted(work);
        runs.put(run, thread);
        thread.start();
    }

    void ended(Run run) {
        runs.remove(run);
    }

    List<WorkKey> keys() {
        return runs.keySet().stream().map(run -> run.claim().key()).toList();
    }

    /** Needs no database. */
    void interruptLate() {
        for (Run run : runs.keySet()) {
            if (run.hasExpired()) {
                run.interrupt(Run.Stop.LEASE_LOST);
            } else if (run.isOlderThan(properties.work().runLimit())) {
                run.interrupt(Run.Stop.OVERDUE);
            }
        }
    }

    void renewLeases() {
        long now = System.nanoTime();
        select(Run::needsRenewal, table::renew).forEach(run -> run.renewed(now));
    }

    void interruptSuperseded() {
        // A younger run is about to end by itself, and is not worth a query.
        select(run -> run.isOlderThan(properties.pollInterval()), table::urgent)
                .forEach(run -> run.interrupt(Run.Stop.SUPERSEDED));
    }

    void interruptAll() {
        runs.keySet().forEach(run -> run.interrupt(Run.Stop.SHUTDOWN));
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

    /** Passes the candidates' tokens to a statement, and returns the runs whose tokens it gave back. */
    private List<Run> select(Predicate<Run> candidate, UnaryOperator<Set<Long>> statement) {
        List<Run> asked = runs.keySet().stream().filter(candidate).toList();
        if (asked.isEmpty()) {
            return asked;
        }
        Set<Long> found =
                statement.apply(asked.stream().map(run -> run.claim().token()).collect(toSet()));
        return asked.stream().filter(run -> found.contains(run.claim().token())).toList();
    }
}
