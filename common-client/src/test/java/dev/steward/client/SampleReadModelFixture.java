package dev.steward.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.events.MessageType;
import dev.steward.events.Topic;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** Feeds a read model with records about the model shop and its application db, one millisecond apart. */
public final class SampleReadModelFixture {
    public static final Instant NOW = Instant.parse("2025-01-01T00:00:00Z");
    public static final ModelUuid UUID = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final ApplicationName DB = new ApplicationName("db");

    public final ReadModel readModel = new ReadModel(100);
    private long records;

    public SampleReadModelFixture() {
        addEvents(new ModelCreated(UUID, 1, new ModelName("shop"), false, null, null));
    }

    public static ApplicationDesired desired(long version, Integer scale) {
        return new ApplicationDesired(
                UUID,
                DB,
                version,
                scale,
                Json.read(
                        "{\"containers\":[{\"name\":\"db\",\"image\":\"db:" + version + "\"}]}", Specification.class));
    }

    public static ApplicationScaled scaled(long version, int scale) {
        return new ApplicationScaled(UUID, DB, version, scale);
    }

    public static ApplicationRemoved removed(long version, ApplicationStorage storage) {
        return new ApplicationRemoved(UUID, DB, version, storage);
    }

    public ModelProjection model() {
        return readModel.model(UUID);
    }

    public ApplicationProjection db() {
        return model().application(DB);
    }

    /** Makes the model available and db active, both at version 1. */
    public SampleReadModelFixture deployed() {
        return addEvents(desired(1, 1))
                .addModelReport(Map.of("created", 1L), ModelStatus.Status.AVAILABLE, null)
                .addApplicationReport(1, ApplicationStatus.Status.ACTIVE, null);
    }

    public SampleReadModelFixture addEvents(Event... events) {
        Stream.of(events).map(this::record).forEach(readModel::add);
        return this;
    }

    /** Returns the event's record without adding it to the read model. */
    public ReceivedKafkaRecord record(Event event) {
        return record(MessageType.of(event).topic(), EventSender.encode(event));
    }

    public ReceivedKafkaRecord record(Topic topic, byte[] value) {
        long offset = records++;
        return new ReceivedKafkaRecord(
                topic,
                new ConsumerRecord<>(
                        topic.nameUnder("steward"),
                        0,
                        offset,
                        NOW.toEpochMilli() + offset,
                        TimestampType.CREATE_TIME,
                        0,
                        value.length,
                        null,
                        value,
                        new RecordHeaders(),
                        Optional.empty()));
    }

    public ReceivedKafkaRecord letter(ReceivedKafkaRecord parked, String cause) {
        ReceivedKafkaRecord letter = record(Topic.DEAD_LETTERS, parked.record().value());
        letter.record()
                .headers()
                .add("kafka_dlt-exception-message", cause.getBytes(UTF_8))
                .add("kafka_dlt-original-topic", parked.position().topic().getBytes(UTF_8))
                .add("kafka_dlt-original-partition", new byte[Integer.BYTES])
                .add("kafka_dlt-original-offset", bytes(parked.position().offset()))
                .add("kafka_dlt-original-timestamp", bytes(parked.time().toEpochMilli()));
        return letter;
    }

    public SampleReadModelFixture addApplicationReport(
            long version, ApplicationStatus.Status status, String reason, String... retained) {
        readModel.add(new TimestampedEventPayload(
                NOW.plusMillis(records++),
                new ApplicationStatus(
                        records,
                        Map.of("application", version),
                        UUID,
                        DB,
                        status,
                        reason,
                        "",
                        1,
                        1,
                        List.of(retained),
                        false,
                        List.of(),
                        null,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of())));
        return this;
    }

    public SampleReadModelFixture addModelReport(
            Map<String, Long> observed, ModelStatus.Status status, String reason, String... volumes) {
        List<Resource> leftovers = Stream.of(volumes)
                .map(volume -> new Resource("PersistentVolume", volume))
                .toList();
        return addModelReport(observed, status, reason, leftovers, null, List.of());
    }

    public SampleReadModelFixture addModelReport(
            Map<String, Long> observed,
            ModelStatus.Status status,
            String reason,
            List<Resource> leftovers,
            Instant deadline,
            List<Warning> warnings) {
        readModel.add(new TimestampedEventPayload(
                NOW.plusMillis(records++),
                new ModelStatus(
                        records,
                        observed,
                        UUID,
                        new ModelName("shop"),
                        status,
                        reason,
                        "",
                        List.of(),
                        leftovers,
                        deadline,
                        null,
                        Map.of(),
                        warnings)));
        return this;
    }

    private static byte[] bytes(long number) {
        return ByteBuffer.allocate(Long.BYTES).putLong(number).array();
    }
}
