package dev.steward.runtime.work;

import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.loop.FatalErrors;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.store.TaskHeapLimit;
import dev.steward.runtime.trace.ReconcileTracing;
import dev.steward.runtime.work.ReconcileCancelledException.Trigger;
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

/** Leases the keys that are due, reconciles each on a virtual thread, and commits its outcome. */
@Component
public class ReconcileQueueDispatcher {
    private static final Logger log = LoggerFactory.getLogger(ReconcileQueueDispatcher.class);
    private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(2);

    /** Carrier threads for the virtual threads that are not runs, such as those that answer health checks. */
    private static final int SPARE_CARRIERS = 32;

    private final WorkQueueTable table;
    private final WorkQueue queue;
    private final Reconciler reconciler;
    private final OutcomeCommitter committer;
    private final ReconcileTracing traces;
    private final ReconcileMetrics metrics;
    private final RuntimeProperties properties;
    private final BackgroundWorkerLoop loop;
    private final BackgroundWorkerLoop deadlineLoop;
    private final ActiveReconcileRuns runs;
    private final ReconcileHeapBudget memory =
            new ReconcileHeapBudget(Runtime.getRuntime().maxMemory() / 2);
    private volatile boolean stopping;

    /**
     * The query for leases locks every row that it asks for, even those over a subject's share. So it asks for many
     * rows only while it gets at least half of them.
     */
    private boolean acquiresInBulk;

    ReconcileQueueDispatcher(
            WorkQueueTable table,
            WorkQueue queue,
            Reconciler reconciler,
            OutcomeCommitter committer,
            BackgroundWorkerRegistry workers,
            ReconcileTracing traces,
            MeterRegistry meters,
            RuntimeProperties properties) {
        this.table = table;
        this.queue = queue;
        this.reconciler = reconciler;
        this.committer = committer;
        this.traces = traces;
        this.metrics = new ReconcileMetrics(meters);
        this.properties = properties;
        this.runs = new ActiveReconcileRuns(table, properties);
        this.loop = workers.loop("work-queue", this::dispatch);
        // This needs its own thread, because leases end exactly when the dispatch loop hangs on the database.
        this.deadlineLoop = workers.loop("work-deadlines", () -> {
            runs.cancelOverdue();
            return properties.pollInterval();
        });
    }

    public void start() {
        // A virtual thread that computes keeps its carrier. With one carrier for each run, the operating system shares
        // the CPU fairly.
        var scheduler = ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
        scheduler.setParallelism(
                Math.max(scheduler.getParallelism(), properties.work().runners() + SPARE_CARRIERS));
        deadlineLoop.start();
        loop.start();
    }

    /** Lets short runs finish and cancels the others, so that another replica can take their keys at once. */
    public void stop() {
        stopping = true;
        runs.awaitEnd(SHUTDOWN_GRACE);
        loop.stop();
        runs.cancelAll();
        runs.awaitEnd(SHUTDOWN_GRACE);
        deadlineLoop.stop();
    }

    @TransactionalEventListener(classes = WorkQueue.Woken.class, fallbackExecution = true)
    void woken() {
        loop.signal();
    }

    /**
     * Starts as many due keys as the limits allow. A run that ends meanwhile still counts until the next call.
     * Otherwise a subject with many quick keys would always have room for one more, and other subjects would never get
     * a turn.
     */
    private Duration dispatch() {
        runs.renewLeases();
        runs.cancelSuperseded();
        var limits = properties.work();
        var running = new ArrayList<>(runs.keys());
        while (!stopping && running.size() < limits.runners()) {
            long now = System.nanoTime();
            int asked = Math.min(
                    limits.runners() - running.size(), acquiresInBulk ? limits.runners() : limits.runnersPerSubject());
            List<WorkQueueLease> leases = table.acquire(asked, running);
            if (leases.isEmpty()) {
                break;
            }
            acquiresInBulk = 2 * leases.size() >= asked;
            for (WorkQueueLease lease : leases) {
                var run = new ReconcileRun(lease, properties.lease(), now, queue);
                var allowance = new TaskHeapLimit(bytes -> memory.tryTake(lease, bytes));
                runs.start(
                        run,
                        () -> traces.inSpan(
                                lease.traceparent(), lease.key().toString(), () -> allowance.run(() -> execute(run))));
                running.add(lease.key());
            }
        }
        return properties.pollInterval();
    }

    private void execute(ReconcileRun run) {
        WorkKey key = run.key();
        long began = System.nanoTime();
        ReconcileOutcome.Next committed = null;
        var context = new ReconcileKeyLogContext(properties.service(), key);
        try {
            committed = commit(run.lease(), outcomeOf(run));
        } catch (ReconcileCancelledException e) {
            log.warn("{}; its run is discarded", e.getMessage());
        } catch (RuntimeException e) {
            FatalErrors.haltIfFatal(e);
            log.warn(
                    "{} runs again when its lease ends: {}",
                    key,
                    NestedExceptionUtils.getMostSpecificCause(e).toString());
        } catch (Error e) {
            FatalErrors.haltIfFatal(e);
            throw e;
        } finally {
            memory.release(run.lease());
            context.close();
            metrics.record(committed, Duration.ofNanos(System.nanoTime() - began));
            runs.ended(run);
            loop.signal();
        }
    }

    private ReconcileOutcome.Next commit(WorkQueueLease lease, ReconcileOutcome outcome) {
        if (outcome.next() instanceof ReconcileOutcome.Failed(String cause, var _)) {
            log.warn(
                    "{} failed and will be tried again: {}",
                    lease.key(),
                    SafeText.printable(cause, EventLimits.MESSAGE_LENGTH));
        }
        try {
            committer.commit(lease, outcome);
            return outcome.next();
        } catch (ReconcileCancelledException e) {
            throw e;
        } catch (RuntimeException e) {
            log.warn("The outcome of {} could not be stored", lease.key(), e);
            ReconcileOutcome failed = ReconcileOutcome.failed("its outcome could not be stored");
            committer.commit(lease, failed);
            return failed.next();
        }
    }

    private ReconcileOutcome outcomeOf(ReconcileRun run) {
        try {
            ReconcileOutcome outcome = run.reconcile(reconciler);
            // A reconciler may have taken the interruption for a failure of whatever it was calling.
            Trigger trigger = run.cancelledBy();
            return trigger == null ? outcome : cancelled(trigger);
        } catch (ReconcileCancelledException e) {
            return cancelled(e.trigger());
        } catch (TaskHeapLimit.ExceededException _) {
            // The key waits in the queue, where it holds no runner.
            return ReconcileOutcome.again(
                    Duration.ofMillis(ThreadLocalRandom.current().nextLong(500, 1500)));
        } catch (InterruptedException | RuntimeException | StackOverflowError e) {
            FatalErrors.haltIfFatal(e);
            Trigger trigger = run.cancelledBy();
            if (trigger != null) {
                return cancelled(trigger);
            }
            log.error("Unexpected failure of {}", run.key(), e);
            return ReconcileOutcome.failed(e.getClass().getSimpleName());
        }
    }

    private ReconcileOutcome cancelled(Trigger trigger) {
        return trigger == Trigger.TIMED_OUT
                ? ReconcileOutcome.failed(
                        "the run took longer than " + properties.work().runLimit())
                : ReconcileOutcome.again(Duration.ZERO);
    }
}
