package dev.steward.runtime.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.TwoReplicasExtension;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.WorkKey;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EventIntakeTest {
    @RegisterExtension
    static final TwoReplicasExtension REPLICAS = new TwoReplicasExtension();

    private final IsolatedServiceTestEnvironment steward = REPLICAS.installation();
    private final KafkaTestClient kafka = steward.kafka();
    private final String topic = kafka.name(Topic.APPLICATIONS);
    private final WorkKey key = StubServiceEventFactory.newKey();

    @Test
    void anEventIsStoredReconciledAndReported() {
        kafka.scale(key, 1, 3);

        assertThat(kafka.awaitScale(key, 3)).hasSize(1);
        assertThat(steward.reached(key)).contains(3);
    }

    @Test
    void theHighestVersionWinsWhateverItsPartitionOrderOrTypeHeader() {
        var newer = new ProducerRecord<>(topic, 2, "k".getBytes(UTF_8), StubServiceEventFactory.scaled(key, 2, 5));
        var older = new ProducerRecord<>(topic, 0, "k".getBytes(UTF_8), StubServiceEventFactory.scaled(key, 1, 3));
        older.headers().add("__TypeId__", "com.example.Unknown".getBytes(UTF_8));

        kafka.send(newer);
        kafka.awaitScale(key, 5);
        kafka.send(older);

        // It follows the older event in its partition.
        WorkKey later = StubServiceEventFactory.newKey();
        kafka.scale(later, 1, 1);
        kafka.awaitScale(later, 1);
        REPLICAS.a().wake(key);

        assertThat(steward.script().awaitCall(key, 2).scale()).isEqualTo(5);
        steward.awaitSettled(key);
        assertThat(kafka.reports(key)).map(ApplicationStatus::scale).containsExactly(5);
    }

    @Test
    void anEventInBinaryModeIsRead() {
        String data = "{\"modelUuid\":\"" + key.subject() + "\",\"name\":\"db\",\"version\":1,\"scale\":7}";
        var record = new ProducerRecord<byte[], byte[]>(topic, data.getBytes(UTF_8));
        Map.of("ce_specversion", "1.0", "ce_id", "1", "ce_source", "/test", "ce_type", "steward.application.scaled")
                .forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));

        kafka.send(record);

        assertThat(kafka.awaitScale(key, 7)).hasSize(1);
    }

    @Test
    void offsetsAreCommittedToKafkaForLagTools() {
        RecordMetadata sent = kafka.scale(key, 1, 3);

        AwaitilityDefaults.eventually()
                .untilAsserted(() -> assertThat(KafkaTestClient.answer(kafka.admin()
                                .listConsumerGroupOffsets(kafka.group())
                                .partitionsToOffsetAndMetadata()))
                        .hasEntrySatisfying(
                                new TopicPartition(topic, 0),
                                committed -> assertThat(committed.offset()).isEqualTo(sent.offset() + 1)));
    }

    @Test
    void aConsumerThatAnErrorHasKilledIsStartedAgain() {
        var deaths = new AtomicInteger();
        steward.script().onStore(key, _ -> {
            if (deaths.incrementAndGet() <= 2) {
                throw new StackOverflowError("once for each replica");
            }
        });

        kafka.scale(key, 1, 3);

        assertThat(kafka.awaitScale(key, 3)).hasSize(1);
        REPLICAS.a().awaitReady();
        REPLICAS.b().awaitReady();
    }

    @Test
    void runningReplicasReadEventsAgainAfterARestoreWithoutANewEvent() {
        kafka.scale(key, 1, 3);
        kafka.awaitScale(key, 3);
        steward.awaitSettled(key);
        steward.backUp();
        kafka.scale(key, 2, 5);
        kafka.awaitScale(key, 5);

        steward.restore();

        AwaitilityDefaults.eventually()
                .untilAsserted(() -> assertThat(steward.reached(key)).contains(5));
    }
}
