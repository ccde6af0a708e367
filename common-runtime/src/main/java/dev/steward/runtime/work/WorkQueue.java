package dev.steward.runtime.work;

import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Wakes keys. Events, watches and other keys' outcomes all come through here. */
@Component
public class WorkQueue {
    /** Tells this replica's runners, once the transaction has committed, not to wait for their next poll. */
    record Woken() {}

    private final WorkTable table;
    private final ApplicationEventPublisher events;
    private final Duration pollInterval;

    WorkQueue(WorkTable table, ApplicationEventPublisher events, RuntimeProperties properties) {
        this.table = table;
        this.events = events;
        this.pollInterval = properties.pollInterval();
    }

    /** Makes the keys run soon, and once more if they are running now. Joins the caller's transaction, if any. */
    public void wake(Collection<WorkKey> keys) {
        wake(keys, Set.of());
    }

    /** As {@link #wake(Collection)}; a run in progress of those that are also {@code urgent} is interrupted. */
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

    /**
     * Waits until every other run of the key's subject that began before this call has ended or lost its lease, on all
     * replicas. Later runs see what the caller has seen, so this is how a service knows that it obeys a lock. Only
     * one key of a subject may call this: two would wait for each other.
     */
    public void awaitEarlierRuns(WorkKey own) throws InterruptedException {
        long mark = table.mark();
        while (table.hasRunsBefore(mark, own)) {
            Thread.sleep(pollInterval);
        }
    }
}
