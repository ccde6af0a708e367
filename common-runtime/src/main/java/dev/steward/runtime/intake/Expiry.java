package dev.steward.runtime.intake;

import dev.steward.runtime.loop.WorkerLoop;
import dev.steward.runtime.loop.WorkerRegistry;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Has the inbox drop what is past the retention. It takes turns with intake, whose columns it changes. */
@Component
public class Expiry {
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    private final TransactionTemplate transactions;
    private final Offsets offsets;
    private final EventHandler inbox;
    private final WorkQueue queue;
    private final Clock clock;
    private final Duration retention;
    private final WorkerLoop loop;

    Expiry(
            TransactionTemplate transactions,
            Offsets offsets,
            EventHandler inbox,
            WorkQueue queue,
            Clock clock,
            WorkerRegistry workers,
            RuntimeProperties properties) {
        this.transactions = transactions;
        this.offsets = offsets;
        this.inbox = inbox;
        this.queue = queue;
        this.clock = clock;
        this.retention = properties.retention();
        this.loop = workers.loop("expiry", this::expire);
    }

    /** Only once intake has caught up: a model that seems never to have come may just be unread. */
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
            boolean any = inbox.expire(clock.instant().minus(retention), wakes::add);
            queue.wake(wakes);
            queue.forgetOldTraces();
            return any;
        }));
        return found ? Duration.ZERO : Collections.min(List.of(retention.dividedBy(4), LONGEST_PAUSE));
    }
}
