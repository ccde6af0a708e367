package dev.steward.runtime.intake;

import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Periodically asks the {@link EventHandler} to drop what is older than {@code steward.retention}. It takes the same
 * lock as intake, because both write the same columns.
 */
public class EventRetentionCleaner {
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    private final TransactionTemplate transactions;
    private final KafkaOffsetTable offsets;
    private final EventHandler handler;
    private final WorkQueue queue;
    private final Clock clock;
    private final Duration retention;
    private final BackgroundWorkerLoop loop;

    EventRetentionCleaner(
            TransactionTemplate transactions,
            KafkaOffsetTable offsets,
            EventHandler handler,
            WorkQueue queue,
            Clock clock,
            BackgroundWorkerRegistry workers,
            RuntimeProperties properties) {
        this.transactions = transactions;
        this.offsets = offsets;
        this.handler = handler;
        this.queue = queue;
        this.clock = clock;
        this.retention = properties.retention();
        this.loop = workers.loop("expiry", this::expire);
    }

    /**
     * Starts the cleanup. Call it only after intake has caught up, because the event of a model that seems to be
     * missing may just be unread.
     */
    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
    }

    private Duration expire() {
        boolean found = Boolean.TRUE.equals(transactions.execute(_ -> {
            offsets.lock();
            var wakes = new ArrayList<WorkKey>();
            boolean expiredAny = handler.expire(clock.instant().minus(retention), wakes::add);
            queue.wake(wakes);
            queue.forgetOldTraces();
            return expiredAny;
        }));
        return found ? Duration.ZERO : Collections.min(List.of(retention.dividedBy(4), LONGEST_PAUSE));
    }
}
