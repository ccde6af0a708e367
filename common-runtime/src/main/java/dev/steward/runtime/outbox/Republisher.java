package dev.steward.runtime.outbox;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.Topic;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.topics.TopicAdmin;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Notices a restored database by Kafka holding a record from after the last relay's lease that the database knows of. What Kafka has last
 * for a key may then be outdated, though the service has nothing new to say, so each key is run and states itself again.
 */
@Component
public class Republisher {
    private static final Logger log = LoggerFactory.getLogger(Republisher.class);

    private final OutboxTable table;
    private final TopicAdmin topics;
    private final WorkQueue queue;
    private final TransactionTemplate transactions;
    private final Set<Topic> own = EnumSet.noneOf(Topic.class);

    Republisher(
            OutboxTable table,
            TopicAdmin topics,
            WorkQueue queue,
            TransactionTemplate transactions,
            EventHandler inbox,
            Reconciler reconciler) {
        this.table = table;
        this.topics = topics;
        this.queue = queue;
        this.transactions = transactions;
        own.addAll(reconciler.publishes());
        // A service reads a topic of its own only if others write there too.
        own.removeAll(inbox.reads());
    }

    /** Must come before the first run. Kafka is asked first, so that another replica's work is not taken for a restore. */
    public void check() throws ExecutionException, InterruptedException {
        Instant newest = topics.newestRecord(own);
        transactions.executeWithoutResult(_ -> {
            List<String> keys = table.forgetIfBehind(topics.byName(own).keySet(), newest);
            if (!keys.isEmpty()) {
                log.warn("The database is older than the reports on Kafka, so all of them are made again");
                queue.wake(keys.stream().map(WorkKey::parse).collect(toSet()));
            }
        });
    }
}
