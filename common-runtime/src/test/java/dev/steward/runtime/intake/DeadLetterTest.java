package dev.steward.runtime.intake;

import static dev.steward.runtime.support.KafkaTestClient.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.TwoReplicasExtension;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.WorkKey;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.dao.DataIntegrityViolationException;

class DeadLetterTest {
    @RegisterExtension
    static final TwoReplicasExtension REPLICAS = new TwoReplicasExtension();

    private static final byte[] GARBAGE = {(byte) 0xff, 0, '{'};

    private final IsolatedServiceTestEnvironment steward = REPLICAS.installation();
    private final KafkaTestClient kafka = steward.kafka();
    private final WorkKey key = StubServiceEventFactory.newKey();

    @Test
    void eachBadRecordIsParkedOnceAndTheNextGoodOneIsHandled() {
        List<RecordMetadata> sent = kafka.sendTogether(
                Arrays.asList(GARBAGE, null, new byte[1_040_000], StubServiceEventFactory.scaled(key, 1, 3)));

        kafka.awaitScale(key, 3);

        assertThat(onlyLetter(sent.get(0)).value()).isEqualTo(GARBAGE);
        assertThat(reason(sent.get(0))).isNotBlank();
        assertThat(onlyLetter(sent.get(1)).value()).isNull();
        assertThat(reason(sent.get(1))).contains("no value");
        assertThat(reason(sent.get(2))).contains("1040000 bytes");
        assertThat(kafka.letters(sent.get(3))).isEmpty();
    }

    @Test
    void aLetterKeepsKeyValueAndHeadersAndSaysWhereItCameFromAndWhy() {
        byte[] misspelt = edited("\"scale\"", "\"forse\":true,\"scale\"");
        var record = new ProducerRecord<>(kafka.name(Topic.APPLICATIONS), 2, 1234L, GARBAGE, misspelt);
        record.headers().add("trace", GARBAGE).add("trace", new byte[0]).add("nul\0", null);

        var letter = onlyLetter(kafka.send(record));

        assertThat(letter.key()).isEqualTo(GARBAGE);
        assertThat(letter.value()).isEqualTo(misspelt);
        assertThat(letter.headers().toArray()).startsWith(record.headers().toArray());
        assertThat(text(letter, "kafka_dlt-exception-message")).contains("forse");
        assertThat(text(letter, "kafka_dlt-exception-fqcn")).isEqualTo(InvalidEventException.class.getName());
        assertThat(text(letter, "kafka_dlt-original-consumer-group")).isEqualTo(kafka.group());
        assertThat(text(letter, "kafka_dlt-original-timestamp-type")).isEqualTo("CreateTime");
        assertThat(KafkaTestClient.header(letter, "kafka_dlt-original-timestamp")
                        .getLong())
                .isEqualTo(1234);
    }

    @Test
    void onlyAValueOver256KibIsCutAndMarked() {
        var large = new byte[256 * 1024 + 1];
        new Random(1).nextBytes(large);
        byte[] fitting = Arrays.copyOf(large, 256 * 1024);

        var cut = onlyLetter(kafka.send(large));
        var whole = onlyLetter(kafka.send(fitting));

        assertThat(cut.value()).isEqualTo(fitting);
        assertThat(text(cut, "steward-truncated")).isEqualTo("value cut from 262145 bytes");
        assertThat(whole.value()).isEqualTo(fitting);
        assertThat(whole.headers().headers("steward-truncated")).isEmpty();
    }

    @Test
    void aRecordThatIsAllKeyAndHeadersCanStillBeParked() {
        var record = new ProducerRecord<>(kafka.name(Topic.APPLICATIONS), 0, new byte[520_000], GARBAGE);
        record.headers().add("padding", new byte[528_000]);

        assertThat(text(onlyLetter(kafka.send(record)), "steward-truncated"))
                .isEqualTo("1 header(s) left out, key cut from 520000 bytes");
    }

    @Test
    void aReplayedDeadLetterHasOnlyTheHeadersOfItsLastFailure() {
        var first = onlyLetter(kafka.send(GARBAGE));

        var second = onlyLetter(kafka.send(
                new ProducerRecord<>(kafka.name(Topic.APPLICATIONS), 0, first.key(), first.value(), first.headers())));

        assertThat(second.headers().headers("kafka_dlt-original-offset")).hasSize(1);
    }

    @Test
    void aBadRecordOnAnotherServicesTopicIsLeftForThatServiceToPark() {
        RecordMetadata foreign = kafka.send(new ProducerRecord<>(kafka.name(Topic.MODELS), 0, null, GARBAGE));

        AwaitilityDefaults.eventually()
                .until(() -> steward.database()
                        .sql("SELECT EXISTS (SELECT FROM intake_offset WHERE topic = ?)")
                        .param(foreign.topic())
                        .query(Boolean.class)
                        .single());
        kafka.awaitLetters(kafka.send(GARBAGE));

        assertThat(kafka.letters(foreign)).isEmpty();
    }

    @Test
    void theStoredVersionWithOtherDataIsParkedAndARepeatIsNot() {
        List<RecordMetadata> sent = kafka.sendTogether(List.of(
                StubServiceEventFactory.scaled(key, 1, 3),
                StubServiceEventFactory.scaled(key, 1, 3),
                StubServiceEventFactory.scaled(key, 1, 4)));

        assertThat(reason(sent.get(2))).startsWith("data.version:").contains("different data");
        assertThat(kafka.letters(sent.get(1))).isEmpty();
        assertThat(kafka.awaitScale(key, 3)).hasSize(1);
    }

    @Test
    void aNulCharacterInAFieldIsRefusedByName() {
        byte[] value = edited("\"db\"", "\"d\\u0000b\"");

        RecordMetadata sent = kafka.send(value);

        assertThat(onlyLetter(sent).value()).isEqualTo(value);
        assertThat(reason(sent)).contains("name").doesNotContain("\0");
    }

    @Test
    void anEventThatTheDatabaseRefusesAtTheCommitHoldsUpNothing() {
        assertParkedAlone(666);
    }

    @Test
    void anEventThatTripsABugInTheEventHandlerHoldsUpNothing() {
        steward.script().onStore(key, _ -> {
            throw new IllegalStateException("a bug");
        });

        assertParkedAlone(1);
    }

    @Test
    void anEventThatHibernateRefusesWithoutAskingTheDatabaseHoldsUpNothing() {
        steward.script().onStore(key, _ -> {
            throw new DataIntegrityViolationException(
                    "", new org.hibernate.PropertyValueException("null", "Scale", "note"));
        });

        assertParkedAlone(1);
    }

    private void assertParkedAlone(int scale) {
        WorkKey before = StubServiceEventFactory.newKey();
        WorkKey after = StubServiceEventFactory.newKey();

        List<RecordMetadata> sent = kafka.sendTogether(List.of(
                GARBAGE,
                StubServiceEventFactory.scaled(before, 1, 2),
                StubServiceEventFactory.scaled(key, 1, scale),
                StubServiceEventFactory.scaled(after, 1, 4)));

        kafka.awaitScale(before, 2);
        kafka.awaitScale(after, 4);
        assertThat(sent).map(record -> kafka.letters(record).size()).containsExactly(1, 0, 1, 0);
        assertThat(reason(sent.get(2))).contains("could not store");
        assertThat(steward.script().calls(key)).isEmpty();
    }

    private byte[] edited(String from, String to) {
        return new String(StubServiceEventFactory.scaled(key, 1, 3), UTF_8)
                .replace(from, to)
                .getBytes(UTF_8);
    }

    private ConsumerRecord<byte[], byte[]> onlyLetter(RecordMetadata sent) {
        var letters = kafka.awaitLetters(sent);
        assertThat(letters).hasSize(1);
        return letters.getFirst();
    }

    private String reason(RecordMetadata sent) {
        return text(onlyLetter(sent), "kafka_dlt-exception-message");
    }
}
