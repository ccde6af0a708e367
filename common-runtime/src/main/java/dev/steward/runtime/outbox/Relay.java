package dev.steward.runtime.outbox;

import dev.steward.runtime.loop.LeaderElection;
import dev.steward.runtime.loop.WorkerLoop;
import dev.steward.runtime.loop.WorkerRegistry;
import dev.steward.runtime.settings.RuntimeProperties;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.kafka.core.ProducerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/**
 * Moves outbox rows to Kafka, from one replica at a time, holding no row lock while it sends. A batch is read only after
 * the producer was opened, so one that commits is never older than what another relay has committed.
 */
@Component
public class Relay {
    private static final Logger log = LoggerFactory.getLogger(Relay.class);

    /** A broker ends a transaction a moment after it confirms it, and makes a next one that comes sooner wait 20 ms. */
    private static final Duration FOR_THE_MARKERS = Duration.ofMillis(2);

    private final OutboxTable table;
    private final ProducerFactory<?, ?> kafka;
    private final RuntimeProperties properties;
    private final LeaderElection leadership;
    private final WorkerLoop loop;
    private volatile @Nullable FencedProducer producer;

    Relay(
            OutboxTable table,
            JdbcClient jdbc,
            ProducerFactory<?, ?> kafka,
            WorkerRegistry workers,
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

    @TransactionalEventListener(Outbox.Filled.class)
    void filled() {
        loop.signal();
    }

    private Duration relay() throws InterruptedException {
        if (!leadership.hold()) {
            closeProducer();
            return properties.pollInterval();
        }
        FencedProducer open = producer;
        if (open == null) {
            // Even with nothing to send: a dead relay's open transaction holds up every reader until it is aborted.
            open = FencedProducer.open(kafka.getConfigurationProperties(), properties.group() + ".relay");
            producer = open;
        }
        List<OutboxRow> rows = table.next(leadership.holder());
        if (rows.isEmpty()) {
            return properties.pollInterval();
        }
        send(open, rows).ifPresentOrElse(this::holdBack, () -> table.delete(rows, leadership.holder()));
        Thread.sleep(FOR_THE_MARKERS);
        return Duration.ZERO;
    }

    private Optional<FencedProducer.Refusal> send(FencedProducer open, List<OutboxRow> rows) {
        try {
            return open.send(rows);
        } catch (RuntimeException e) {
            closeProducer();
            throw e;
        }
    }

    private void holdBack(FencedProducer.Refusal refusal) {
        closeProducer();
        OutboxRow first = refusal.rows().getFirst();
        Duration delay = properties.backoff().after(first.failures() + 1);
        log.warn(
                "{} record(s) for {} are held back for {} ms: {}",
                refusal.rows().size(),
                first.record().topic(),
                delay.toMillis(),
                refusal.cause().toString());
        // The wait begins after the time that a new producer takes, or the same rows could lead every batch.
        table.holdBack(refusal.rows(), delay.plusSeconds(1));
    }

    private void closeProducer() {
        FencedProducer open = producer;
        producer = null;
        if (open != null) {
            open.close();
        }
    }
}
