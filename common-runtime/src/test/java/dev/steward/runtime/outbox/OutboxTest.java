package dev.steward.runtime.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.runtime.support.InProcessServiceReplica;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.RuntimeLogCapture;
import dev.steward.runtime.support.ThreadBlockingGate;
import dev.steward.runtime.support.TwoReplicasExtension;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.WorkKey;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.transaction.support.TransactionTemplate;

class OutboxTest {
    @RegisterExtension
    static final TwoReplicasExtension REPLICAS = new TwoReplicasExtension(
            "spring.kafka.producer.properties.interceptor.classes=" + StallingProducerInterceptor.class.getName(),
            "spring.kafka.producer.properties.max.block.ms=1000");

    private final IsolatedServiceTestEnvironment steward = REPLICAS.installation();
    private final KafkaTestClient kafka = steward.kafka();
    private final WorkKey key = StubServiceEventFactory.newKey();
    private final WorkKey other = StubServiceEventFactory.newKey();
    private final ThreadBlockingGate gate = new ThreadBlockingGate();

    @AfterEach
    void nothingIsLeftWaiting() {
        gate.open();
        steward.execute("DELETE FROM outbox");
    }

    @Test
    void onlyAChangeIsSentAndEachHasAHigherSequence() {
        publish(REPLICAS.a(), key, 3);
        publish(REPLICAS.b(), key, 3);
        publish(REPLICAS.b(), key, 4);
        publish(REPLICAS.a(), key, 3);
        steward.awaitSettled(key);

        assertThat(kafka.reports(key)).map(ApplicationStatus::scale).containsExactly(3, 4, 3);
        assertThat(kafka.reports(key))
                .map(ApplicationStatus::sequence)
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void theSequenceRisesEvenIfTheClockIsBehindTheLastOne() {
        publish(REPLICAS.a(), key, 3);
        steward.execute("UPDATE published SET sequence = 9000000000000000 WHERE key = '" + key + "'");

        publish(REPLICAS.a(), key, 4);

        assertThat(kafka.awaitScale(key, 4).getLast().sequence()).isEqualTo(9000000000000001L);
    }

    @Test
    void aRowThatCommitsAfterALaterOneIsStillSentAndOneRolledBackIsNot() {
        WorkKey abandoned = StubServiceEventFactory.newKey();
        Thread.startVirtualThread(() -> REPLICAS.a().inTransaction(() -> {
            publish(REPLICAS.a(), StubServiceEventFactory.status(key, 1, 1));
            gate.passUninterruptibly();
        }));
        gate.awaitWaiting(1);
        Thread.startVirtualThread(() -> publish(REPLICAS.b(), key, 2));
        publish(REPLICAS.b(), other, 3);
        REPLICAS.b().bean(TransactionTemplate.class).executeWithoutResult(transaction -> {
            publish(REPLICAS.b(), StubServiceEventFactory.status(abandoned, 1, 1));
            transaction.setRollbackOnly();
        });
        kafka.awaitScale(other, 3);
        assertThat(kafka.reports(key)).isEmpty();

        gate.open();

        assertThat(kafka.awaitScale(key, 2)).map(ApplicationStatus::scale).containsExactly(1, 2);
        assertThat(kafka.reports(abandoned)).isEmpty();
    }

    @Test
    void aSentReportWhoseRowWasNotDeletedIsResentWithTheSameId() {
        steward.execute("""
                CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE EXCEPTION ''lost''; END';
                CREATE TRIGGER refuse BEFORE DELETE ON outbox EXECUTE FUNCTION refuse()
                """);
        publish(REPLICAS.a(), key, 3);

        AwaitilityDefaults.eventually().until(() -> kafka.envelopes(key).size() > 1);
        steward.execute("DROP FUNCTION refuse CASCADE");
        steward.awaitSettled(key);

        assertThat(Set.copyOf(kafka.envelopes(key))).hasSize(1);
    }

    @Test
    void aReportTooLargeForItsTopicHoldsUpOnlyItsOwnKeyAndShowsInTheMetric() {
        List<String> volumes =
                IntStream.range(0, 1200).mapToObj(n -> n + "v".repeat(1000)).toList();
        publish(
                REPLICAS.a(),
                StubServiceEventFactory.status(key, 1, 1, volumes),
                StubServiceEventFactory.status(key, 2, 2),
                StubServiceEventFactory.status(other, 1, 3));

        kafka.awaitScale(other, 3);
        Gauge age = REPLICAS.b()
                .bean(MeterRegistry.class)
                .get("steward.outbox.oldest.age")
                .gauge();
        AwaitilityDefaults.eventually().until(() -> age.value() > 2);
        assertThat(kafka.reports(key)).isEmpty();

        KafkaTestClient.answer(kafka.admin()
                .incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.TOPIC, kafka.name(Topic.APPLICATION_REPORTS)),
                        List.of(new AlterConfigOp(
                                new ConfigEntry("max.message.bytes", "2000000"), AlterConfigOp.OpType.SET))))
                .all());
        assertThat(kafka.awaitScale(key, 2)).map(ApplicationStatus::scale).containsExactly(1, 2);
        AwaitilityDefaults.eventually().until(() -> age.value() == 0);
    }

    @Test
    void aSendThatHangsLetsOtherRecordsPassAndIsSentOnceItCanBe() {
        REPLICAS.a().inTransaction(() -> {
            Outbox outbox = REPLICAS.a().bean(Outbox.class);
            outbox.add("x", new ProducerRecord<>(kafka.name(Topic.MODEL_REPORTS), new byte[] {1}));
            publish(REPLICAS.a(), other, 3);
        });

        assertThat(kafka.awaitScale(other, 3)).hasSize(1);

        kafka.create(Topic.MODEL_REPORTS, Map.of());
        AwaitilityDefaults.eventually()
                .until(() -> kafka.records(Topic.MODEL_REPORTS).size() == 1);
    }

    @Test
    void aDeposedRelayCannotLeaveAnOlderReportLast() {
        StallingProducerInterceptor.NEXT_SEND.set(gate);
        publish(REPLICAS.a(), key, 3);
        gate.awaitWaiting(1);
        publish(REPLICAS.a(), key, 5);
        kafka.awaitScale(key, 5);

        try (var warnings = new RuntimeLogCapture()) {
            gate.open();
            warnings.awaitLines(1, "outbox-relay failed");
        }

        assertThat(kafka.reports(key)).map(ApplicationStatus::scale).containsExactly(3, 5);
    }

    @Test
    void aDeposedRelayNeitherGetsRowsNorDeletesThem() {
        OutboxTable table = REPLICAS.a().bean(OutboxTable.class);
        UUID leader = steward.database()
                .sql("SELECT holder FROM leader")
                .query(UUID.class)
                .single();
        UUID deposed = UUID.randomUUID();

        // Uncommitted, so that the running relay does not see the row.
        REPLICAS.a().inTransaction(() -> {
            publish(REPLICAS.a(), key, 3);
            table.delete(table.next(leader), deposed);

            assertThat(table.next(deposed)).isEmpty();
            assertThat(table.next(leader)).hasSize(1);
        });
    }

    private static void publish(InProcessServiceReplica replica, WorkKey key, int scale) {
        publish(replica, StubServiceEventFactory.status(key, 1, scale));
    }

    private static void publish(InProcessServiceReplica replica, ApplicationStatus... reports) {
        Outbox outbox = replica.bean(Outbox.class);
        replica.inTransaction(
                () -> outbox.publish(Stream.of(reports).map(outbox::draft).toList()));
    }
}
