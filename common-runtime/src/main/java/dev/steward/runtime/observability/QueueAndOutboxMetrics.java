package dev.steward.runtime.observability;

import dev.steward.runtime.loop.BackgroundWorkerLoop;
import dev.steward.runtime.loop.BackgroundWorkerRegistry;
import dev.steward.runtime.settings.RuntimeProperties;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Provides the gauges of the work queue and the outbox. It reads them in the background, so that a database outage
 * cannot stall a scrape.
 */
public class QueueAndOutboxMetrics {
    private static final Reading UNKNOWN = new Reading(Double.NaN, Double.NaN, Double.NaN, Double.NaN);

    record Reading(double due, double dueAge, double failing, double outboxAge) {}

    private final JdbcClient jdbc;
    private final Duration interval;
    private final BackgroundWorkerLoop loop;
    private volatile Reading reading = UNKNOWN;

    QueueAndOutboxMetrics(
            JdbcClient jdbc, MeterRegistry meters, BackgroundWorkerRegistry workers, RuntimeProperties properties) {
        this.jdbc = jdbc;
        this.interval = properties.lease().dividedBy(5);
        this.loop = workers.loop("backlog-gauges", this::read);
        Gauge.builder("steward.queue.depth", () -> reading.due())
                .description("Keys that are due and not yet running")
                .register(meters);
        Gauge.builder("steward.queue.oldest.age", () -> reading.dueAge())
                .description("How long the oldest of those has waited")
                .baseUnit("seconds")
                .register(meters);
        Gauge.builder("steward.queue.failing", () -> reading.failing())
                .description("Keys whose last run failed")
                .register(meters);
        Gauge.builder("steward.outbox.oldest.age", () -> reading.outboxAge())
                .description("How long the oldest unsent record has waited")
                .baseUnit("seconds")
                .register(meters);
    }

    public void start() {
        loop.start();
    }

    public void stop() {
        loop.stop();
    }

    private Duration read() {
        try {
            reading = jdbc.sql("""
                    SELECT count(*) AS due, coalesce(extract(epoch FROM now() - min(due_at)), 0) AS due_age,
                           (SELECT count(*) FROM work WHERE failures > 0) AS failing,
                           (SELECT coalesce(extract(epoch FROM now() - min(created_at)), 0) FROM outbox) AS outbox_age
                    FROM work WHERE due_at <= now() AND (token IS NULL OR lease_until < now())
                    """).query(Reading.class).single();
        } catch (DataAccessException e) {
            reading = UNKNOWN;
            throw e;
        }
        return interval;
    }
}
