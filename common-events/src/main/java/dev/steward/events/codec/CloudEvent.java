package dev.steward.events.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Limits;
import dev.steward.events.MessageType;
import dev.steward.events.Text;
import dev.steward.events.Topic;
import dev.steward.events.check.Require;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An event in either mode whose data is still plain JSON.
 *
 * @param prefix goes before each attribute's name
 */
record CloudEvent(
        String prefix, Map<?, ?> attributes, @Nullable Object data) {
    static final String SPEC_VERSION = "1.0";

    private static final String HEADER_PREFIX = "ce_";

    static CloudEvent of(Map<String, byte[]> headers, byte[] value) {
        Map<String, String> texts = new HashMap<>();
        headers.forEach((name, bytes) -> {
            if (name != null && bytes != null) {
                texts.put(name.toLowerCase(Locale.ROOT), new String(bytes, UTF_8));
            }
        });
        boolean structured =
                texts.getOrDefault("content-type", "").toLowerCase(Locale.ROOT).startsWith("application/cloudevents")
                        || texts.keySet().stream().noneMatch(name -> name.startsWith(HEADER_PREFIX));
        return structured ? structured(value) : new CloudEvent(HEADER_PREFIX, texts, JsonTree.parse("data", value));
    }

    private static CloudEvent structured(byte[] value) {
        if (!(JsonTree.parse("", value) instanceof Map<?, ?> members)) {
            throw new InvalidEventException("the event must be one JSON object");
        }
        Require.that(
                members.containsKey("specversion"),
                "specversion",
                "is missing; send a CloudEvent with specversion, id, source, type and data, or the data alone with ce_ headers");
        if (members.get("data_base64") instanceof String encoded) {
            Require.that(!members.containsKey("data"), "data_base64", "cannot stand beside data");
            return new CloudEvent("", members, JsonTree.parse("data", base64(encoded)));
        }
        return new CloudEvent("", members, members.get("data"));
    }

    MessageType type() {
        Require.oneOf(prefix + "specversion", attribute("specversion"), List.of(SPEC_VERSION));
        String type = attribute("type");
        return MessageType.named(type)
                .orElseThrow(() -> new InvalidEventException(
                        prefix + "type",
                        Text.quoted(type) + " is not a known type; the input types are " + inputTypes()));
    }

    /** The event's own {@code traceparent} goes before the record's header of that name. */
    Envelope open(MessageType type, byte @Nullable [] traceHeader) {
        String traced = traceHeader == null ? null : new String(traceHeader, UTF_8);
        Instant time = attributes.containsKey(prefix + "time")
                ? Binder.STRICT.read(prefix + "time", attribute("time"), Instant.class)
                : null;
        Binder binder = type.topic().kind() == Topic.Kind.INPUT ? Binder.STRICT : Binder.TOLERANT;
        if (binder == Binder.STRICT && JsonTree.count(data) > Limits.VALUES) {
            throw new InvalidEventException(
                    "data", "has " + JsonTree.count(data) + " JSON values; the limit is " + Limits.VALUES);
        }
        return new Envelope(
                attribute("id"),
                attribute("source"),
                time,
                binder.read("data", data, type.dataClass()),
                attributes.get(prefix + "traceparent") instanceof String own ? own : traced);
    }

    private String attribute(String name) {
        String field = prefix + name;
        return JsonTree.storable(field, Binder.STRICT.read(field, attributes.get(field), String.class));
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
