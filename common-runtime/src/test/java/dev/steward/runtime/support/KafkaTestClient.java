package dev.steward.runtime.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.steward.client.KafkaConnection;
import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.client.TopicReader;
import dev.steward.events.Topic;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.WorkKey;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.kafka.support.KafkaHeaders;

/** Sends events to an installation's topics, and reads its reports and dead letters. */
public final class KafkaTestClient implements AutoCloseable {
    private final String prefix;
    private final Map<String, Object> connection;
    private final Admin admin;
    private final TopicReader reader;
    private final List<ReceivedKafkaRecord> received = new ArrayList<>();
    private KafkaProducer<byte[], byte[]> producer;

    KafkaTestClient(String prefix, String bootstrap) {
        this.prefix = prefix;
        connection = Map.of("bootstrap.servers", bootstrap);
        admin = Admin.create(connection);
        reader = TopicReader.open(
                new KafkaConnection(connection, prefix, Duration.ofMinutes(1))
                        .withSettings(Map.of("fetch.max.wait.ms", 20)),
                Set.of(Topic.Kind.REPORT, Topic.Kind.DEAD_LETTER));
        producer = newProducer();
    }

    public String name(Topic topic) {
        return topic.nameUnder(prefix);
    }

    public String group() {
        return prefix + ".provisioner";
    }

    /** Returns the ids of the consumer group's members. A member that was evicted rejoins under another id. */
    public Set<String> consumers() {
        return answer(admin.describeConsumerGroups(List.of(group())).all()).get(group()).members().stream()
                .map(MemberDescription::consumerId)
                .collect(toSet());
    }

    public Admin admin() {
        return admin;
    }

    /** Sends to the first partition, so that events arrive in the order of the calls. */
    public RecordMetadata scale(WorkKey key, long version, int scale) {
        return send(StubServiceEventFactory.scaled(key, version, scale));
    }

    public RecordMetadata send(byte[] value) {
        return send(new ProducerRecord<>(name(Topic.APPLICATIONS), 0, null, value));
    }

    public RecordMetadata send(ProducerRecord<byte[], byte[]> record) {
        return answer(producer.send(record));
    }

    /** Sends without waiting in between, so that they arrive in few batches. */
    public List<RecordMetadata> sendTogether(List<byte[]> values) {
        var sent = values.stream()
                .map(value -> producer.send(new ProducerRecord<>(name(Topic.APPLICATIONS), 0, null, value)))
                .toList();
        return sent.stream().map(KafkaTestClient::answer).toList();
    }

    /** Returns another sender with an open transaction. The caller must close it. */
    public KafkaProducer<byte[], byte[]> beginTransaction() {
        var settings = new HashMap<>(connection);
        settings.put("transactional.id", prefix + ".sender");
        var sender = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
        sender.initTransactions();
        sender.beginTransaction();
        return sender;
    }

    /** Deletes the topic and makes it again, empty. */
    public void recreate(Topic topic) {
        answer(admin.deleteTopics(List.of(name(topic))).all());
        create(topic, Map.of());
        producer.close();
        producer = newProducer();
    }

    public void create(Topic topic, Map<String, String> configuration) {
        answer(admin.createTopics(List.of(new NewTopic(name(topic), 3, (short) 1).configs(configuration)))
                .all());
    }

    /** Returns all records that have been committed to a report topic or the dead-letter topic by now. */
    public List<ConsumerRecord<byte[], byte[]>> records(Topic topic) {
        reader.catchUp(received::add);
        return received.stream()
                .filter(it -> it.topic() == topic)
                .map(ReceivedKafkaRecord::record)
                .toList();
    }

    public List<Envelope> envelopes(WorkKey key) {
        byte[] wanted = key.toString().getBytes(UTF_8);
        return records(Topic.APPLICATION_REPORTS).stream()
                .filter(record -> Arrays.equals(record.key(), wanted))
                .map(record -> Codec.decode(record.value()))
                .toList();
    }

    public List<ApplicationStatus> reports(WorkKey key) {
        return envelopes(key).stream()
                .map(envelope -> (ApplicationStatus) envelope.data())
                .toList();
    }

    /** Waits until the key's last report has this scale, and returns all of its reports. */
    public List<ApplicationStatus> awaitScale(WorkKey key, int scale) {
        return AwaitilityDefaults.eventually()
                .until(
                        () -> reports(key),
                        all -> !all.isEmpty() && all.getLast().scale() == scale);
    }

    /** Waits for a dead letter of the record, and returns all of them. */
    public List<ConsumerRecord<byte[], byte[]>> awaitLetters(RecordMetadata sent) {
        return AwaitilityDefaults.eventually().until(() -> letters(sent), letters -> !letters.isEmpty());
    }

    public List<ConsumerRecord<byte[], byte[]>> letters(RecordMetadata sent) {
        return records(Topic.DEAD_LETTERS).stream()
                .filter(letter -> text(letter, KafkaHeaders.DLT_ORIGINAL_TOPIC).equals(sent.topic())
                        && header(letter, KafkaHeaders.DLT_ORIGINAL_PARTITION).getInt() == sent.partition()
                        && header(letter, KafkaHeaders.DLT_ORIGINAL_OFFSET).getLong() == sent.offset())
                .toList();
    }

    public static ByteBuffer header(ConsumerRecord<?, ?> record, String name) {
        return ByteBuffer.wrap(record.headers().lastHeader(name).value());
    }

    public static String text(ConsumerRecord<?, ?> record, String header) {
        return UTF_8.decode(header(record, header)).toString();
    }

    public static <T> T answer(Future<T> future) {
        try {
            return future.get(30, TimeUnit.SECONDS);
        } catch (ExecutionException | InterruptedException | TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    private KafkaProducer<byte[], byte[]> newProducer() {
        return new KafkaProducer<>(connection, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @Override
    public void close() {
        reader.close();
        producer.close();
        admin.close();
    }
}
