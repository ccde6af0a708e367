package dev.steward.runtime.work;

import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Wakes keys, for events and for watches. */
@Component
public class WorkQueue {
    /** Tells this replica's runners, once the transaction has committed, not to wait for their next poll. */
    record Woken() {}

    private final WorkQueueTable table;
    private final ApplicationEventPublisher events;
    private final Duration pollInterval;

    WorkQueue(WorkQueueTable table, ApplicationEventPublisher events, RuntimeProperties properties) {
        this.table = table;
        this.events = events;
        this.pollInterval = properties.pollInterval();
    }

    /** Makes the keys run soon, and once more if they are running now. Joins the caller's transaction, if any. */
    public void wake(Collection<WorkKey> keys) {
        wake(keys, Set.of());
    }

    /**
     * Wakes the keys as {@link #wake(Collection)} does, and cancels the runs in progress of the {@code urgent} ones.
     */
    public void wake(Collection<WorkKey> keys, Set<WorkKey> urgent) {
        if (!keys.isEmpty()) {
            table.wake(keys, urgent);
            events.publishEvent(new Woken());
        }
    }

    /** Gives each key the trace of the event that is about to wake it. Joins the caller's transaction. */
    public void trace(Map<WorkKey, Optional<String>> traces) {
        if (!traces.isEmpty()) {
            table.trace(traces);
        }
    }

    public void forgetOldTraces() {
        table.forgetOldTraces();
    }

    /** Implements {@link ReconcileContext#awaitEarlierRuns}. */
    public void awaitEarlierRuns(WorkKey own) throws InterruptedException {
        long token = table.nextToken();
        while (table.hasRunsBefore(token, own)) {
            Thread.sleep(pollInterval);
        }
    }
}
