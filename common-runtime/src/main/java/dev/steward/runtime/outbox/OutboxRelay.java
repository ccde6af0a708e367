package dev.steward.runtime.outbox;

import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.loop.LeaderElection;
import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.transaction.event.TransactionalEventListener;

/**
 * Sends outbox rows to Kafka, from one replica at a time, and holds no row lock while it sends. It reads a batch only
 * after it has opened the producer, so a batch that commits is never older than one that another relay has committed.
 */
public class OutboxRelay {
    private static final Logger log = LoggerFactory.getLogger(OutboxRelay.class);

    /**
     * A broker finishes a transaction a moment after it confirms the commit. A transaction that begins sooner has to
     * wait 20 ms.
     */
    private static final Duration PAUSE_BETWEEN_TRANSACTIONS = Duration.ofMillis(2);

    private final OutboxTable table;
    private final ProducerFactory<?, ?> kafka;
    private final RuntimeProperties properties;
    private final LeaderElection leadership;
    private final BackgroundWorkerLoop loop;
    private volatile @Nullable TransactionalKafkaProducer producer;

    OutboxRelay(
            OutboxTable table,
            JdbcClient jdbc,
            ProducerFactory<?, ?> kafka,
            BackgroundWorkerRegistry workers,
            RuntimeProperties properties) {
        this.table = table;
        this.kafka = kafka;
        this.properties = properties;
        this.leadership = new LeaderElection(jdbc, OutboxTable.RELAY_ROLE, properties.lease());
        this.loop = workers.loop("outbox-relay", this::relay);
    }

    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
        closeProducer();
        leadership.resign();
    }

    @TransactionalEventListener(Outbox.RecordsAdded.class)
    void onRecordsAdded() {
        loop.signal();
    }

    private Duration relay() throws InterruptedException {
        if (!leadership.hold()) {
            closeProducer();
            return properties.pollInterval();
        }
        TransactionalKafkaProducer open = producer;
        if (open == null) {
            // The producer is opened even if there is nothing to send, because a dead relay's open transaction blocks
            // every reader until it is aborted.
            open = TransactionalKafkaProducer.open(kafka.getConfigurationProperties(), properties.group() + ".relay");
            producer = open;
        }
        List<OutboxRow> rows = table.next(leadership.holder());
        if (rows.isEmpty()) {
            return properties.pollInterval();
        }
        send(open, rows).ifPresentOrElse(this::holdBack, () -> table.delete(rows, leadership.holder()));
        Thread.sleep(PAUSE_BETWEEN_TRANSACTIONS);
        return Duration.ZERO;
    }

    private Optional<TransactionalKafkaProducer.Refusal> send(TransactionalKafkaProducer open, List<OutboxRow> rows) {
        try {
            return open.send(rows);
        } catch (RuntimeException e) {
            closeProducer();
            throw e;
        }
    }

    private void holdBack(TransactionalKafkaProducer.Refusal refusal) {
        closeProducer();
        OutboxRow first = refusal.rows().getFirst();
        Duration delay = properties.backoff().after(first.failures() + 1);
        log.warn(
                "{} record(s) for {} are held back for {} ms: {}",
                refusal.rows().size(),
                first.record().topic(),
                delay.toMillis(),
                refusal.cause().toString());
        // The extra second covers opening a new producer. Without it, the same rows could be first in every batch.
        table.holdBack(refusal.rows(), delay.plusSeconds(1));
    }

    private void closeProducer() {
        TransactionalKafkaProducer open = producer;
        producer = null;
        if (open != null) {
            open.close();
        }
    }
}
