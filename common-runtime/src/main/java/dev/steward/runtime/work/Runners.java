package dev.steward.runtime.work;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.steward.runtime.loop.Loop;
import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Claims due keys, runs each on a virtual thread, and keeps their leases alive. */
@Component
public class Runners {
    private static final Logger log = LoggerFactory.getLogger(Runners.class);
    private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(2);

    private final WorkTable table;
    private final Reconciler reconciler;
    private final Completion completion;
    private final RuntimeProperties properties;
    private final Loop loop;
    private final Map<Run, Thread> runs = new ConcurrentHashMap<>();
    private volatile boolean stopping;

    Runners(WorkTable table, Reconciler reconciler, Completion completion, RuntimeProperties properties) {
        this.table = table;
        this.reconciler = reconciler;
        this.completion = completion;
        this.properties = properties;
        this.loop = new Loop("work-queue", properties.backoff(), this::dispatch);
    }

    public void start() {
        loop.start();
    }

    /** Lets short runs finish, and hands the others' keys back for another replica to take at once. */
    public void stop() {
        stopping = true;
        awaitRuns();
        loop.stop();
        runs.keySet().forEach(run -> run.interrupt(Run.Stop.SHUTDOWN));
        awaitRuns();
    }

    @TransactionalEventListener(classes = WorkQueue.Woken.class, fallbackExecution = true)
    void woken() {
        loop.signal();
    }

    private Duration dispatch() {
        supervise();
        var limits = properties.work();
        int room = Math.min(limits.runners() - runs.size(), limits.runnersPerSubject());
        if (stopping || room <= 0) {
            return properties.pollInterval();
        }
        long now = System.nanoTime();
        List<Claim> claims = table.claim(room, busySubjects());
        for (Claim claim : claims) {
            var run = new Run(claim, properties.lease(), now);
            Thread thread = Thread.ofVirtual().name("run " + claim.key()).unstarted(() -> execute(run));
            runs.put(run, thread);
            thread.start();
        }
        return claims.size() == room ? Duration.ZERO : properties.pollInterval();
    }

    private Set<String> busySubjects() {
        return runs.keySet().stream()
                .collect(groupingBy(run -> run.claim().key().subject(), Collectors.counting()))
                .entrySet()
                .stream()
                .filter(subject -> subject.getValue() >= properties.work().runnersPerSubject())
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    private void supervise() {
        List<Run> current = List.copyOf(runs.keySet());
        for (Run run : current) {
            if (run.hasExpired()) {
                run.interrupt(Run.Stop.LEASE_LOST);
            } else if (run.isOlderThan(properties.work().runLimit())) {
                run.interrupt(Run.Stop.OVERDUE);
            }
        }
        long now = System.nanoTime();
        select(current, Run::needsRenewal, table::renew).forEach(run -> run.renewed(now));
        // A run this young is about to end by itself, and is not worth a query.
        select(current, run -> run.isOlderThan(properties.pollInterval()), table::urgent)
                .forEach(run -> run.interrupt(Run.Stop.SUPERSEDED));
    }

    /** Passes the candidates' tokens to a statement, and returns the runs whose tokens it gave back. */
    private static List<Run> select(List<Run> runs, Predicate<Run> candidate, UnaryOperator<Set<Long>> statement) {
        Set<Long> asked =
                runs.stream().filter(candidate).map(run -> run.claim().token()).collect(toSet());
        Set<Long> found = asked.isEmpty() ? asked : statement.apply(asked);
        return runs.stream().filter(run -> found.contains(run.claim().token())).toList();
    }

    private void execute(Run run) {
        WorkKey key = run.claim().key();
        try {
            Outcome outcome = outcomeOf(run);
            if (outcome.next() instanceof Outcome.Failed(String cause)) {
                log.warn("{} failed and will be tried again: {}", key, cause);
            }
            completion.commit(run.claim(), outcome);
        } catch (LeaseLostException e) {
            log.warn("{}; its run is discarded", e.getMessage());
        } catch (RuntimeException e) {
            log.warn("The outcome of {} was not stored; it runs again when its lease ends", key, e);
        } finally {
            runs.remove(run);
            loop.signal();
        }
    }

    private Outcome outcomeOf(Run run) {
        try {
            Outcome outcome = run.reconcile(reconciler);
            // A reconciler may have taken the interruption for a failure of whatever it was calling.
            return run.stop() == null ? outcome : interrupted(run);
        } catch (LeaseLostException e) {
            return Outcome.again(Duration.ZERO);
        } catch (InterruptedException | RuntimeException e) {
            if (run.stop() != null) {
                return interrupted(run);
            }
            log.error("Unexpected failure of {}", run.claim().key(), e);
            return Outcome.failed(e.getClass().getSimpleName());
        }
    }

    private Outcome interrupted(Run run) {
        return run.stop() == Run.Stop.OVERDUE
                ? Outcome.failed("the run took longer than " + properties.work().runLimit())
                : Outcome.again(Duration.ZERO);
    }

    private void awaitRuns() {
        long deadline = System.nanoTime() + SHUTDOWN_GRACE.toNanos();
        try {
            for (Thread thread : runs.values()) {
                var _ = thread.join(Duration.ofNanos(deadline - System.nanoTime()));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
