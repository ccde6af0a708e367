package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.SafeText;
import dev.steward.events.Topic;
import dev.steward.events.check.Require;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A CloudEvent from a Kafka record in binary or structured mode, whose data is still a JSON tree.
 *
 * @param prefix the start of each attribute's name, which is {@code ce_} in binary mode and empty in structured mode
 */
record RawCloudEvent(
        String prefix, JsonNode attributes, @Nullable JsonNode data) {
    static final String SPEC_VERSION = "1.0";

    private static final String HEADER_PREFIX = "ce_";

    static RawCloudEvent of(Map<String, byte[]> headers, byte[] value) {
        ObjectNode texts = JsonNodeFactory.instance.objectNode();
        headers.forEach((name, bytes) -> {
            if (name != null && bytes != null) {
                texts.put(name.toLowerCase(Locale.ROOT), new String(bytes, UTF_8));
            }
        });
        boolean structured =
                texts.path("content-type").asString("").toLowerCase(Locale.ROOT).startsWith("application/cloudevents")
                        || texts.propertyNames().stream().noneMatch(name -> name.startsWith(HEADER_PREFIX));
        return structured
                ? structured(value)
                : new RawCloudEvent(HEADER_PREFIX, texts, StrictJsonParser.parse("data", value));
    }

    private static RawCloudEvent structured(byte[] value) {
        JsonNode members = StrictJsonParser.parse("", value);
        Require.that(members.isObject(), "", "the event must be one JSON object");
        Require.that(
                members.has("specversion"),
                "specversion",
                "is missing; send a CloudEvent with specversion, id, source, type and data, or the data alone with ce_ headers");
        if (members.get("data_base64") instanceof StringNode encoded) {
            Require.that(!members.has("data"), "data_base64", "cannot stand beside data");
            return new RawCloudEvent("", members, StrictJsonParser.parse("data", base64(encoded.stringValue())));
        }
        return new RawCloudEvent("", members, members.get("data"));
    }

    MessageType type() {
        Require.oneOf(prefix + "specversion", attribute("specversion"), List.of(SPEC_VERSION));
        String type = attribute("type");
        return MessageType.named(type)
                .orElseThrow(() -> new InvalidEventException(
                        prefix + "type",
                        SafeText.quoted(type) + " is not a known type; the input types are " + inputTypes()));
    }

    /** Reads the data as a record. The event's own {@code traceparent} wins over the Kafka header of that name. */
    Envelope toEnvelope(MessageType type, byte @Nullable [] traceHeader) {
        String headerTrace = traceHeader == null ? null : new String(traceHeader, UTF_8);
        Instant time = attributes.has(prefix + "time")
                ? MessageReader.STRICT.read(prefix + "time", StringNode.valueOf(attribute("time")), Instant.class)
                : null;
        boolean input = type.topic().kind() == Topic.Kind.INPUT;
        if (input && data != null && countValues(data) > EventLimits.VALUES) {
            throw new InvalidEventException(
                    "data", "has " + countValues(data) + " JSON values; the limit is " + EventLimits.VALUES);
        }
        return new Envelope(
                attribute("id"),
                attribute("source"),
                time,
                (input ? MessageReader.STRICT : MessageReader.TOLERANT).read("data", data, type.dataClass()),
                attributes.get(prefix + "traceparent") instanceof StringNode own ? own.stringValue() : headerTrace);
    }

    private String attribute(String name) {
        String field = prefix + name;
        JsonNode value = attributes.get(field);
        String text = value instanceof StringNode string
                ? string.stringValue()
                : MessageReader.STRICT.read(field, value, String.class);
        // A header has not been through the parser.
        Require.that(SafeText.isStorable(text), field, StrictJsonParser.UNSTORABLE);
        return text;
    }

    private static int countValues(JsonNode json) {
        int count = 1;
        for (JsonNode child : json) {
            count += countValues(child);
        }
        return count;
    }

    private static byte[] base64(String encoded) {
        try {
            return Base64.getDecoder().decode(encoded);
        } catch (IllegalArgumentException _) {
            throw new InvalidEventException("data_base64", "is not Base64");
        }
    }

    private static String inputTypes() {
        return Stream.of(MessageType.values())
                .filter(type -> type.topic().kind() == Topic.Kind.INPUT)
                .map(MessageType::type)
                .collect(Collectors.joining(", "));
    }
}
