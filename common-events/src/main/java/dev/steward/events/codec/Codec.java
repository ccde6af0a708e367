package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.Topic;
import dev.steward.events.Versions;
import dev.steward.events.input.Event;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes CloudEvents. Input is read strictly; reports and internal messages may have fields that this version
 * does not know. Decoding throws {@link InvalidEventException} and nothing else, whatever the bytes.
 */
public final class Codec {
    /** The {@code content-type} header that goes with {@link #encode}. */
    public static final String CONTENT_TYPE = "application/cloudevents+json; charset=UTF-8";

    private Codec() {}

    /** Reads a Kafka record as if it were sent now. */
    public static Envelope decode(Topic topic, Map<String, byte[]> headers, byte @Nullable [] value) {
        return decode(topic, headers, value, Instant.now());
    }

    /**
     * Reads a Kafka record in binary mode, or in structured mode with or without headers.
     *
     * @param sent the record's timestamp, which decides {@linkplain Versions how high} an event's version may be
     */
    public static Envelope decode(Topic topic, Map<String, byte[]> headers, byte @Nullable [] value, Instant sent) {
        if (value == null) {
            throw new InvalidEventException("the record has no value");
        }
        requireSize(topic, value);
        RawCloudEvent event = RawCloudEvent.of(headers, value);
        MessageType type = event.type();
        if (type.topic() != topic) {
            throw new InvalidEventException(
                    "type",
                    type.type() + " belongs on the topic " + type.topic().nameUnder("<prefix>") + ", not "
                            + topic.nameUnder("<prefix>"));
        }
        return requireVersionWithinLimit(event.toEnvelope(type, headers.get("traceparent")), sent);
    }

    /** Reads a structured event of any type. */
    public static Envelope decode(byte[] structured) {
        RawCloudEvent event = RawCloudEvent.of(Map.of(), structured);
        MessageType type = event.type();
        requireSize(type.topic(), structured);
        return requireVersionWithinLimit(event.toEnvelope(type, null), Instant.now());
    }

    /** Returns the event in structured mode, on one line. */
    public static byte[] encode(Envelope envelope) {
        String type = MessageType.of(envelope.data()).type();
        return Json.write(new StructuredEvent(
                        RawCloudEvent.SPEC_VERSION,
                        envelope.id(),
                        envelope.source(),
                        type,
                        envelope.time(),
                        "application/json",
                        envelope.traceparent(),
                        envelope.data()))
                .getBytes(UTF_8);
    }

    private static Envelope requireVersionWithinLimit(Envelope envelope, Instant sent) {
        if (envelope.data() instanceof Event event) {
            Instant latest = Instant.now().plus(Versions.CLOCK_SKEW);
            try {
                Versions.requireWithinLimit(event, sent.isAfter(latest) ? latest : sent);
            } catch (InvalidEventException e) {
                throw e.under("data");
            }
        }
        return envelope;
    }

    private static void requireSize(Topic topic, byte[] value) {
        if (topic.kind() == Topic.Kind.INPUT && value.length > EventLimits.EVENT_BYTES) {
            throw new InvalidEventException(
                    "the event has " + value.length + " bytes; the limit is " + EventLimits.EVENT_BYTES);
        }
    }

    record StructuredEvent(
            String specversion,
            String id,
            String source,
            String type,
            @Nullable Instant time,
            String datacontenttype,
            @Nullable String traceparent,
            Message data) {}
}
