package dev.steward.runtime.work;

import dev.steward.events.Limits;
import dev.steward.events.Text;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.loop.WorkerLoop;
import dev.steward.runtime.loop.WorkerRegistry;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.store.MemoryAllowance;
import dev.steward.runtime.trace.Traces;
import io.micrometer.core.instrument.MeterRegistry;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import jdk.management.VirtualThreadSchedulerMXBean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Claims due keys, runs each on a virtual thread and commits its outcome. */
@Component
public class Runners {
    private static final Logger log = LoggerFactory.getLogger(Runners.class);
    private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(2);

    /** Threads for the virtual threads that are not runs, such as those that answer health checks. */
    private static final int SPARE_CARRIERS = 32;

    private final WorkTable table;
    private final WorkQueue queue;
    private final Reconciler reconciler;
    private final OutcomeCommitter completion;
    private final Traces traces;
    private final RunTimes times;
    private final RuntimeProperties properties;
    private final WorkerLoop loop;
    private final WorkerLoop deadlines;
    private final ActiveRuns runs;
    private final MemoryBudget memory = new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);
    private volatile boolean stopping;

    /** A claim locks all the rows that it asks for, so it asks for many only while it gets to keep them. */
    private boolean manySubjects;

    Runners(
            WorkTable table,
            WorkQueue queue,
            Reconciler reconciler,
            OutcomeCommitter completion,
            WorkerRegistry workers,
            Traces traces,
            MeterRegistry meters,
            RuntimeProperties properties) {
        this.table = table;
        this.queue = queue;
        this.reconciler = reconciler;
        this.completion = completion;
        this.traces = traces;
        this.times = new RunTimes(meters);
        this.properties = properties;
        this.runs = new ActiveRuns(table, properties);
        this.loop = workers.loop("work-queue", this::dispatch);
        // On a thread of its own, because leases end just when the other one hangs on the database.
        this.deadlines = workers.loop("work-deadlines", () -> {
            runs.interruptLate();
            return properties.pollInterval();
        });
    }

    public void start() {
        // A virtual thread that computes keeps its carrier. With a carrier for each run, the system shares the CPU
        // fairly.
        var scheduler = ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
        scheduler.setParallelism(
                Math.max(scheduler.getParallelism(), properties.work().runners() + SPARE_CARRIERS));
        deadlines.start();
        loop.start();
    }

    /** Lets short runs finish, and hands the others' keys back for another replica to take at once. */
    public void stop() {
        stopping = true;
        runs.awaitEnd(SHUTDOWN_GRACE);
        loop.stop();
        runs.interruptAll();
        runs.awaitEnd(SHUTDOWN_GRACE);
        deadlines.stop();
    }

    @TransactionalEventListener(classes = WorkQueue.Woken.class, fallbackExecution = true)
    void woken() {
        loop.signal();
    }

    /**
     * Runs that end during a round still count until the next. Otherwise a subject with a long line of quick keys could
     * always have room for one more, and the keys behind that line would never be reached.
     */
    private Duration dispatch() {
        runs.renewLeases();
        runs.interruptSuperseded();
        var limits = properties.work();
        var running = new ArrayList<>(runs.keys());
        while (!stopping && running.size() < limits.runners()) {
            long now = System.nanoTime();
            int asked = Math.min(
                    limits.runners() - running.size(), manySubjects ? limits.runners() : limits.runnersPerSubject());
            List<Lease> claims = table.claim(asked, running);
            if (claims.isEmpty()) {
                break;
            }
            manySubjects = 2 * claims.size() >= asked;
            for (Lease claim : claims) {
                var run = new Run(claim, properties.lease(), now, queue);
                var allowance = new MemoryAllowance(bytes -> memory.tryTake(claim, bytes));
                runs.start(
                        run,
                        () -> traces.inSpan(
                                claim.traceparent(), claim.key().toString(), () -> allowance.run(() -> execute(run))));
                running.add(claim.key());
            }
        }
        return properties.pollInterval();
    }

    private void execute(Run run) {
        WorkKey key = run.claim().key();
        long began = System.nanoTime();
        Outcome.Next committed = null;
        var context = new KeyLogContext(properties.service(), key);
        try {
            committed = commit(run.claim(), outcomeOf(run));
        } catch (LeaseLostException e) {
            log.warn("{}; its run is discarded", e.getMessage());
        } catch (RuntimeException e) {
            FatalErrors.endIfSo(e);
            log.warn(
                    "{} runs again when its lease ends: {}",
                    key,
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
        } catch (Error e) {
            FatalErrors.endIfSo(e);
            throw e;
        } finally {
            memory.release(run.claim());
            context.close();
            times.record(committed, Duration.ofNanos(System.nanoTime() - began));
            runs.ended(run);
            loop.signal();
        }
    }

    private Outcome.Next commit(Lease claim, Outcome outcome) {
        if (outcome.next() instanceof Outcome.Failed(String cause, var _)) {
            log.warn(
                    "{} failed and will be tried again: {}", claim.key(), Text.printable(cause, Limits.MESSAGE_LENGTH));
        }
        try {
            completion.commit(claim, outcome);
            return outcome.next();
        } catch (LeaseLostException e) {
            throw e;
        } catch (RuntimeException e) {
            log.warn("The outcome of {} could not be stored", claim.key(), e);
            Outcome failed = Outcome.failed("its outcome could not be stored");
            completion.commit(claim, failed);
            return failed.next();
        }
    }

    private Outcome outcomeOf(Run run) {
        try {
            Outcome outcome = run.reconcile(reconciler);
            // A reconciler may have taken the interruption for a failure of whatever it was calling.
            return run.stop() == null ? outcome : interrupted(run);
        } catch (LeaseLostException e) {
            return Outcome.again(Duration.ZERO);
        } catch (MemoryAllowance.ExceededException _) {
            // The key waits in the queue, where it holds no runner.
            return Outcome.again(Duration.ofMillis(ThreadLocalRandom.current().nextLong(500, 1500)));
        } catch (InterruptedException | RuntimeException e) {
            FatalErrors.endIfSo(e);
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
}
