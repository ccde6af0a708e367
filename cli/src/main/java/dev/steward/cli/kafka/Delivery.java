package dev.steward.cli.kafka;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.codec.Codec;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** A record as it was read. */
public record Delivery(Topic topic, ConsumerRecord<byte[], byte[]> record) {
    public Place place() {
        return new Place(record.topic(), record.partition(), record.offset());
    }

    public Instant time() {
        return Instant.ofEpochMilli(record.timestamp());
    }

    /** Throws {@link InvalidEventException} if it holds no valid message. */
    public Message message() {
        return Codec.decode(topic, headers(), record.value(), time()).data();
    }

    Map<String, byte[]> headers() {
        return Stream.of(record.headers().toArray())
                .filter(header -> header.value() != null)
                .collect(toMap(Header::key, Header::value, (_, last) -> last, LinkedHashMap::new));
    }
}
