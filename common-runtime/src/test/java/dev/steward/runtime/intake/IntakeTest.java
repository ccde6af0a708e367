package dev.steward.runtime.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.Topic;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.runtime.rig.Installation;
import dev.steward.runtime.rig.Pair;
import dev.steward.runtime.rig.Wire;
import dev.steward.runtime.scaler.Messages;
import dev.steward.runtime.scaler.Patience;
import dev.steward.runtime.work.WorkKey;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class IntakeTest {
    @RegisterExtension
    static final Pair PAIR = new Pair();

    private final Installation steward = PAIR.installation();
    private final Wire wire = steward.wire();
    private final String topic = wire.name(Topic.APPLICATIONS);
    private final WorkKey key = Messages.newKey();

    @Test
    void anEventIsStoredReconciledAndReported() {
        wire.scale(key, 1, 3);

        assertThat(wire.awaitScale(key, 3)).hasSize(1);
        assertThat(steward.reached(key)).contains(3);
    }

    @Test
    void theHighestVersionStandsWhateverItsPartitionOrderAndTypeHeader() {
        var newer = new ProducerRecord<>(topic, 2, "k".getBytes(UTF_8), Messages.scaled(key, 2, 5));
        var older = new ProducerRecord<>(topic, 0, "k".getBytes(UTF_8), Messages.scaled(key, 1, 3));
        older.headers().add("__TypeId__", "com.example.Unknown".getBytes(UTF_8));

        wire.send(newer);
        wire.awaitScale(key, 5);
        wire.send(older);

        // It follows the older event in its partition.
        WorkKey later = Messages.newKey();
        wire.scale(later, 1, 1);
        wire.awaitScale(later, 1);
        PAIR.a().wake(key);

        assertThat(steward.script().awaitCall(key, 2).scale()).isEqualTo(5);
        steward.awaitSettled(key);
        assertThat(wire.reports(key)).map(ApplicationStatus::scale).containsExactly(5);
    }

    @Test
    void anEventInBinaryModeIsRead() {
        String data = "{\"modelUuid\":\"" + key.subject() + "\",\"name\":\"db\",\"version\":1,\"scale\":7}";
        var record = new ProducerRecord<byte[], byte[]>(topic, data.getBytes(UTF_8));
        Map.of("ce_specversion", "1.0", "ce_id", "1", "ce_source", "/test", "ce_type", "steward.application.scaled")
                .forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));

        wire.send(record);

        assertThat(wire.awaitScale(key, 7)).hasSize(1);
    }

    @Test
    void offsetsAreCommittedToKafkaForLagTools() {
        RecordMetadata sent = wire.scale(key, 1, 3);

        Patience.briefly()
                .untilAsserted(() -> assertThat(Wire.answer(wire.admin()
                                .listConsumerGroupOffsets(wire.group())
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

        wire.scale(key, 1, 3);

        assertThat(wire.awaitScale(key, 3)).hasSize(1);
        PAIR.a().awaitReady();
        PAIR.b().awaitReady();
    }

    @Test
    void aDatabaseRestoredUnderRunningReplicasReadsOnWithoutANewEvent() {
        wire.scale(key, 1, 3);
        wire.awaitScale(key, 3);
        steward.awaitSettled(key);
        steward.backUp();
        wire.scale(key, 2, 5);
        wire.awaitScale(key, 5);

        steward.restore();

        Patience.briefly().untilAsserted(() -> assertThat(steward.reached(key)).contains(5));
    }
}
