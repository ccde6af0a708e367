package dev.steward.runtime.intake;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Topic;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import java.time.Instant;
import java.util.HashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;

/** Reads Kafka's records as messages. */
public final class Records {
    private Records() {}

    /** Throws {@link InvalidEventException} if the record holds no valid message of this topic. */
    public static Envelope decode(Topic topic, ConsumerRecord<byte[], byte[]> record) {
        var headers = new HashMap<String, byte[]>();
        for (Header header : record.headers()) {
            if (header.value() != null) {
                headers.put(header.key(), header.value());
            }
        }
        return Codec.decode(topic, headers, record.value(), Instant.ofEpochMilli(record.timestamp()));
    }
}
