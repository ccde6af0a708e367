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
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Detects at the start that the database was restored from a backup: Kafka then holds a record that is later than the
 * relay's stored lease. The last report of a key may be wrong in that case, so every key is reconciled and reported
 * again.
 */
public class DatabaseRestoreDetector {
    private static final Logger log = LoggerFactory.getLogger(DatabaseRestoreDetector.class);

    private final OutboxTable table;
    private final TopicAdmin topics;
    private final WorkQueue queue;
    private final TransactionTemplate transactions;
    private final Set<Topic> ownTopics = EnumSet.noneOf(Topic.class);

    DatabaseRestoreDetector(
            OutboxTable table,
            TopicAdmin topics,
            WorkQueue queue,
            TransactionTemplate transactions,
            EventHandler handler,
            Reconciler reconciler) {
        this.table = table;
        this.topics = topics;
        this.queue = queue;
        this.transactions = transactions;
        ownTopics.addAll(reconciler.publishes());
        // A service reads its own reports only if others write to that topic too, so its timestamps prove nothing.
        ownTopics.removeIf(
                topic -> topic.kind() == Topic.Kind.REPORT && handler.reads().contains(topic));
    }

    /**
     * Checks for a restore, and must be called before the first run. It asks Kafka before the database, so that what
     * another replica sends meanwhile does not look like a restore.
     */
    public void check() throws ExecutionException, InterruptedException {
        Instant newest = topics.newestRecord(ownTopics);
        transactions.executeWithoutResult(_ -> {
            List<String> keys = table.forgetIfBehind(topics.byName(ownTopics).keySet(), newest);
            if (!keys.isEmpty()) {
                log.warn("The database is older than the reports on Kafka, so all of them are made again");
                queue.wake(keys.stream().map(WorkKey::parse).collect(toSet()));
            }
        });
    }
}
