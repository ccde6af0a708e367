package dev.steward.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.runtime.support.InProcessServiceReplica;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.RuntimeLogCapture;
import dev.steward.runtime.support.ThreadBlockingGate;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.NonBlockingReconcileTrigger;
import dev.steward.runtime.work.WorkKey;
import dev.steward.sandbox.server.SharedServers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.health.contributor.Status;

@Tag("slow")
class KafkaAndDatabaseOutageTest {
    private static final String[] SHORT_TIMEOUTS = {
        "steward.backoff.first=20ms",
        "steward.backoff.max=100ms",
        "spring.datasource.hikari.connection-timeout=250",
        "spring.datasource.hikari.validation-timeout=250",
        "spring.kafka.admin.properties.request.timeout.ms=500",
        "spring.kafka.admin.properties.default.api.timeout.ms=1000",
        "spring.kafka.producer.properties.max.block.ms=1000",
        "spring.kafka.producer.properties.request.timeout.ms=800",
        "spring.kafka.producer.properties.delivery.timeout.ms=1000"
    };

    @AutoClose
    private final IsolatedServiceTestEnvironment steward = new IsolatedServiceTestEnvironment();

    private final KafkaTestClient kafka = steward.kafka();
    private final WorkKey key = StubServiceEventFactory.newKey();

    @AfterEach
    void serversAreBack() {
        SharedServers.postgres().start();
        SharedServers.kafka().start();
    }

    @Test
    void eventsAndWakesOutlastADatabaseOutageAndTakeEffectOnceAndInOrder() {
        InProcessServiceReplica a = steward.start("a", SHORT_TIMEOUTS);
        steward.start("b", SHORT_TIMEOUTS);
        List<Long> stored = new CopyOnWriteArrayList<>();
        steward.script().onStore(key, event -> stored.add(event.version()));
        WorkKey watched = StubServiceEventFactory.newKey();

        try (var warnings = new RuntimeLogCapture()) {
            SharedServers.postgres().stop();
            sendVersionsUpTo(100);
            a.bean(NonBlockingReconcileTrigger.class).offer(watched);
            warnings.awaitLines(12, "intake failed");
        }
        assertThat(a.health().getDetails()).containsEntry("waitingFor", "PostgreSQL");
        SharedServers.postgres().start();

        kafka.awaitScale(key, 100);
        steward.script().awaitCall(watched, 1);
        assertThat(stored).isEqualTo(LongStream.rangeClosed(1, 100).boxed().toList());
        assertThat(kafka.records(Topic.DEAD_LETTERS)).isEmpty();
    }

    @Test
    void aFullDiskIsWaitedOutHoweverOftenABatchFails() {
        steward.start("a", SHORT_TIMEOUTS);
        steward.execute("""
                CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
                CREATE TRIGGER refuse BEFORE INSERT ON scale EXECUTE FUNCTION refuse()
                """);

        try (var warnings = new RuntimeLogCapture()) {
            sendVersionsUpTo(3);
            // Spring Kafka's own error handler gives up after ten.
            warnings.awaitLines(12, "Intake waits");
        }
        steward.execute("DROP FUNCTION refuse CASCADE");

        kafka.awaitScale(key, 3);
        assertThat(kafka.records(Topic.DEAD_LETTERS)).isEmpty();
    }

    @Test
    void aReportWaitsInTheOutboxAndANewReplicaWaitsTooWhileKafkaIsDown() {
        InProcessServiceReplica a = steward.start("a", SHORT_TIMEOUTS);
        var gate = new ThreadBlockingGate();
        steward.script().onFirstRun(key, gate::hold);
        kafka.scale(key, 1, 3);
        gate.awaitWaiting(1);

        SharedServers.kafka().stop();
        InProcessServiceReplica b = steward.launch("b", SHORT_TIMEOUTS);
        try (var warnings = new RuntimeLogCapture()) {
            gate.open();
            warnings.awaitLines(1, "outbox-relay failed");
            warnings.awaitLines(1, "startup failed");
        }

        assertThat(steward.database()
                        .sql("SELECT count(*) FROM outbox")
                        .query(Long.class)
                        .single())
                .isOne();
        assertThat(b.health().getStatus()).isEqualTo(Status.OUT_OF_SERVICE);
        assertThat(b.health().getDetails()).containsEntry("waitingFor", "Kafka");

        SharedServers.kafka().start();
        kafka.awaitScale(key, 3);
        b.awaitReady();
        a.close();
        kafka.scale(key, 2, 5);

        assertThat(kafka.awaitScale(key, 5)).map(ApplicationStatus::scale).containsExactly(3, 5);
    }

    private void sendVersionsUpTo(int last) {
        kafka.sendTogether(IntStream.rangeClosed(1, last)
                .mapToObj(n -> StubServiceEventFactory.scaled(key, n, n))
                .toList());
    }
}
