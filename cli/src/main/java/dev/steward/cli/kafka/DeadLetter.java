package dev.steward.cli.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.client.ReceivedRecord;
import dev.steward.client.RecordPosition;
import dev.steward.events.Message;
import dev.steward.events.Topic;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event that a service has parked. Anyone may have written to that topic, so no header is taken for granted. */
public record DeadLetter(ReceivedRecord delivery) {
    private static final String PARKING = "kafka_dlt-";
    private static final String TRUNCATED = "steward-truncated";

    /** Its own partition and offset. */
    public String id() {
        return delivery.place().partition() + ":" + delivery.place().offset();
    }

    public String cause() {
        return text(header(PARKING + "exception-message"));
    }

    public RecordPosition origin() {
        byte[] partition = header(PARKING + "original-partition");
        byte[] offset = header(PARKING + "original-offset");
        return new RecordPosition(
                text(header(PARKING + "original-topic")),
                partition.length == Integer.BYTES ? ByteBuffer.wrap(partition).getInt() : -1,
                offset.length == Long.BYTES ? ByteBuffer.wrap(offset).getLong() : -1);
    }

    /** Returns the timestamp of the record that was parked. */
    public Instant originTime() {
        byte[] time = header(PARKING + "original-timestamp");
        return Instant.ofEpochMilli(
                time.length == Long.BYTES ? ByteBuffer.wrap(time).getLong() : -1);
    }

    /** What was cut from it, or the empty text. */
    public String cuts() {
        return text(header(TRUNCATED));
    }

    public String key() {
        return text(delivery.record().key());
    }

    public String value() {
        return text(delivery.record().value());
    }

    /** The sender's own. */
    public Map<String, String> headers() {
        var texts = new LinkedHashMap<String, String>();
        delivery.headers().forEach((name, value) -> {
            if (!name.startsWith(PARKING) && !name.equals(TRUNCATED)) {
                texts.put(name, text(value));
            }
        });
        return texts;
    }

    /** The event, read as if from this topic. Throws {@link InvalidEventException} if it is not valid there. */
    public Message eventOn(Topic topic) {
        return new ReceivedRecord(topic, delivery.record()).message();
    }

    private byte[] header(String name) {
        return delivery.headers().getOrDefault(name, new byte[0]);
    }

    static String text(byte @Nullable [] bytes) {
        return bytes == null ? "" : new String(bytes, UTF_8);
    }
}
