package dev.steward.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;

/** Converts between envelopes and Kafka's records. */
public final class KafkaRecords {
    private KafkaRecords() {}

    /** Returns a record in CloudEvents' structured mode, under the key of its message. */
    public static ProducerRecord<byte[], byte[]> encode(String topicName, Envelope envelope) {
        var record = new ProducerRecord<>(topicName, envelope.data().key().getBytes(UTF_8), Codec.encode(envelope));
        record.headers().add("content-type", Codec.CONTENT_TYPE.getBytes(UTF_8));
        if (envelope.traceparent() != null) {
            record.headers().add("traceparent", envelope.traceparent().getBytes(UTF_8));
        }
        return record;
    }

    /** Throws {@link InvalidEventException} if the record holds no valid message of this topic. */
    public static Envelope decode(Topic topic, ConsumerRecord<byte[], byte[]> record) {
        return Codec.decode(topic, headers(record), record.value(), Instant.ofEpochMilli(record.timestamp()));
    }

    /** Returns the last value of each header that has one. */
    public static Map<String, byte[]> headers(ConsumerRecord<?, ?> record) {
        return Stream.of(record.headers().toArray())
                .filter(header -> header.value() != null)
                .collect(toMap(Header::key, Header::value, (_, last) -> last, LinkedHashMap::new));
    }
}
