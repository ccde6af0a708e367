package dev.steward.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An event that a service has parked on the dead-letter topic. Anyone may write there, so any header may be missing.
 */
public record DeadLetter(ReceivedKafkaRecord received) {
    private static final String DLT_HEADER_PREFIX = "kafka_dlt-";
    private static final String TRUNCATED_HEADER = "steward-truncated";

    /** Returns the partition and offset on the dead-letter topic, such as {@code 0:12}. */
    public String id() {
        return received.position().partition() + ":" + received.position().offset();
    }

    public String cause() {
        return text(header(DLT_HEADER_PREFIX + "exception-message"));
    }

    public KafkaRecordPosition origin() {
        byte[] partition = header(DLT_HEADER_PREFIX + "original-partition");
        byte[] offset = header(DLT_HEADER_PREFIX + "original-offset");
        return new KafkaRecordPosition(
                text(header(DLT_HEADER_PREFIX + "original-topic")),
                partition.length == Integer.BYTES ? ByteBuffer.wrap(partition).getInt() : -1,
                offset.length == Long.BYTES ? ByteBuffer.wrap(offset).getLong() : -1);
    }

    /** Returns the timestamp of the record that was parked. */
    public Instant originTime() {
        byte[] time = header(DLT_HEADER_PREFIX + "original-timestamp");
        return Instant.ofEpochMilli(
                time.length == Long.BYTES ? ByteBuffer.wrap(time).getLong() : -1);
    }

    /** Returns what the service cut from the original record, or an empty string if it is complete. */
    public String truncation() {
        return text(header(TRUNCATED_HEADER));
    }

    public String key() {
        return text(received.record().key());
    }

    public String value() {
        return text(received.record().value());
    }

    /** Returns the headers that the sender set, without those that the service added. */
    public Map<String, String> headers() {
        var texts = new LinkedHashMap<String, String>();
        received.headers().forEach((name, value) -> {
            if (!name.startsWith(DLT_HEADER_PREFIX) && !name.equals(TRUNCATED_HEADER)) {
                texts.put(name, text(value));
            }
        });
        return texts;
    }

    /**
     * Decodes the event as if it came from this topic. Throws {@code InvalidEventException} if it is not valid there.
     */
    public Message decodeAs(Topic topic) {
        return new ReceivedKafkaRecord(topic, received.record()).message();
    }

    private byte[] header(String name) {
        return received.headers().getOrDefault(name, new byte[0]);
    }

    static String text(byte @Nullable [] bytes) {
        return bytes == null ? "" : new String(bytes, UTF_8);
    }
}
