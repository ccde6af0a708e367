package dev.steward.simulation;

import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The work queue of one service: due keys, leases, backoff and cancellation. It also kills and freezes runs. */
final class SimulatedWorkQueue {
    private static final Duration LEASE = Duration.ofSeconds(10);
    private static final Duration FIRST_BACKOFF = Duration.ofSeconds(1);
    private static final int MOST_BACKOFF_DOUBLINGS = 3;

    /** The row of a key that is due, is running or waits for a timer. */
    private static final class Entry {
        Instant due;
        int failures;
        /** The run that holds the lease, if any does. */
        SimulatedReconcileRun run;

        boolean wasWokenDuringRun;
        boolean mustCancel;
        /** The key was woken, and the run's call has not yet been asked whether that supersedes it. */
        boolean mustAsk;
        /** This is set once the run's replica has been killed or frozen, and so no longer renews the lease. */
        Instant leaseEnd;

        boolean isFrozen;
    }

    private final Simulation simulation;
    private final Supplier<Reconciler> reconciler;
    private final Consumer<ReconcileOutcome> commit;
    /** The time from a wake to its run, in which further wakes join it. It differs from one history to the next. */
    private final Duration latency;

    private final Map<WorkKey, Entry> entries = new LinkedHashMap<>();
    /** These runs were frozen past their leases. They go on without knowing it, and commit nothing. */
    private final List<SimulatedReconcileRun> thawed = new ArrayList<>();

    private Map<WorkKey, Instant> backup = Map.of();

    SimulatedWorkQueue(Simulation simulation, Supplier<Reconciler> reconciler, Consumer<ReconcileOutcome> commit) {
        this.simulation = simulation;
        this.reconciler = reconciler;
        this.commit = commit;
        this.latency = Duration.ofMillis(simulation.random.among(List.of(0, 100, 300, 600)));
    }

    void wake(WorkKey key) {
        Entry entry = entries.computeIfAbsent(key, _ -> new Entry());
        Instant soon = simulation.clock.after(latency);
        entry.due = entry.run == null && entry.due != null && entry.due.isBefore(soon) ? entry.due : soon;
        entry.wasWokenDuringRun = true;
        entry.mustAsk = true;
    }

    /** Wakes the key. Its run is cancelled in a later step, as another replica learns of that only by polling. */
    void wakeAndCancel(WorkKey key) {
        wake(key);
        entries.get(key).mustCancel = true;
    }

    boolean holdsLease(SimulatedReconcileRun run) {
        Entry entry = entries.get(run.key());
        return entry != null && run.equals(entry.run);
    }

    List<SimulatedReconcileRun> otherRunsOfSubject(WorkKey own) {
        return entries.values().stream()
                .map(entry -> entry.run)
                .filter(run -> run != null
                        && run.key().subject().equals(own.subject())
                        && !run.key().equals(own))
                .toList();
    }

    void findSteps(List<Runnable> steps) {
        entries.forEach((key, entry) -> {
            if (entry.run == null) {
                if (simulation.clock.hasReached(entry.due)) {
                    steps.add(() -> begin(key, entry));
                }
            } else if (entry.leaseEnd != null) {
                if (simulation.clock.hasReached(entry.leaseEnd)) {
                    steps.add(() -> endLease(entry));
                }
            } else {
                findStepsOfRun(entry, steps);
            }
        });
        for (SimulatedReconcileRun run : thawed) {
            if (run.canAdvance()) {
                steps.add(() -> {
                    simulation.advance(run);
                    run.outcome().ifPresent(_ -> thawed.remove(run));
                });
            }
        }
    }

    /** Returns when a key next becomes due, a lease ends or a blocked run goes on, unless that is after the limit. */
    Instant firstTimerOr(Instant limit) {
        Instant first = limit;
        for (Entry entry : entries.values()) {
            Instant timer = entry.run == null ? entry.due : entry.leaseEnd != null ? entry.leaseEnd : entry.run.timer();
            first = timer.isBefore(first) ? timer : first;
        }
        return first;
    }

    void backUp() {
        backup = new LinkedHashMap<>();
        entries.forEach((key, entry) -> backup.put(key, entry.due));
    }

    /** Ends all runs, and brings back the keys of the backup. */
    void restore() {
        entries.clear();
        thawed.clear();
        backup.forEach((key, due) -> entries.computeIfAbsent(key, _ -> new Entry()).due = due);
    }

    private void findStepsOfRun(Entry entry, List<Runnable> steps) {
        if (entry.run.canAdvance()) {
            steps.add(() -> advance(entry));
        }
        if (entry.mustCancel) {
            steps.add(() -> {
                entry.mustCancel = false;
                entry.run.cancel();
            });
        } else if (entry.mustAsk && entry.run.isInCall()) {
            steps.add(() -> {
                entry.mustAsk = false;
                entry.run.cancelIfSuperseded();
            });
        }
    }

    private void begin(WorkKey key, Entry entry) {
        entry.run = new SimulatedReconcileRun(simulation, this, key, reconciler.get());
        entry.wasWokenDuringRun = false;
        entry.mustAsk = false;
        entry.mustCancel = false;
        simulation.advance(entry.run);
    }

    private void advance(Entry entry) {
        if (simulation.random.fault(80)) {
            entry.leaseEnd = simulation.clock.after(LEASE);
            entry.isFrozen = simulation.random.oneIn(2);
        } else {
            entry.run.outcome().ifPresentOrElse(outcome -> end(entry, outcome), () -> simulation.advance(entry.run));
        }
    }

    private void endLease(Entry entry) {
        if (entry.isFrozen && entry.run.outcome().isEmpty()) {
            thawed.add(entry.run);
        }
        entry.run = null;
        entry.leaseEnd = null;
    }

    private void end(Entry entry, ReconcileOutcome outcome) {
        Duration delay = switch (outcome.next()) {
            case ReconcileOutcome.Done _ -> null;
            case ReconcileOutcome.Again again -> again.delay();
            case ReconcileOutcome.Failed _ ->
                FIRST_BACKOFF.multipliedBy(1L << Math.min(entry.failures, MOST_BACKOFF_DOUBLINGS));
        };
        entry.failures = outcome.next() instanceof ReconcileOutcome.Failed ? entry.failures + 1 : 0;
        if (!entry.wasWokenDuringRun && delay == null) {
            entries.remove(entry.run.key());
        } else if (!entry.wasWokenDuringRun) {
            entry.due = simulation.clock.after(delay);
        }
        entry.run = null;
        commit.accept(outcome);
    }
}
