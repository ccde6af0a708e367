package dev.steward.kubernetes;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.io.EOFException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;

/** Parses a list or a watch one object at a time. It skips the largest fields of a pod, which Steward never reads. */
final class StreamingObjectParser {
    /**
     * Field names have no length limit here, because {@code managedFields} uses the names of environment variables as
     * field names.
     */
    static final JsonMapper MAPPER = new JsonMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .build());

    /** Says what to leave out of a JSON object, or out of each object of a list. */
    private record Omissions(Set<String> fields, Map<String, Omissions> below) {
        static final Omissions NONE = new Omissions(Set.of(), Map.of());

        Omissions under(String field) {
            return below.getOrDefault(field, NONE);
        }
    }

    private static final Omissions OF_CONTAINERS =
            new Omissions(Set.of("env", "envFrom", "command", "args", "volumeMounts"), Map.of());
    private static final Omissions OF_PODS = new Omissions(
            Set.of(),
            Map.of(
                    "metadata",
                    new Omissions(Set.of("managedFields"), Map.of()),
                    "spec",
                    new Omissions(Set.of(), Map.of("containers", OF_CONTAINERS, "initContainers", OF_CONTAINERS))));

    private final ResourceType type;
    private final Omissions omissions;

    StreamingObjectParser(ResourceType type) {
        this.type = type;
        this.omissions = type.equals(ResourceType.POD) ? OF_PODS : Omissions.NONE;
    }

    /** Returns the list's metadata. */
    JsonView readList(InputStream body, Consumer<KubernetesObject> items) {
        Object metadata = null;
        try (JsonParser parser = MAPPER.createParser(body)) {
            parser.nextToken();
            for (String field = parser.nextName(); field != null; field = parser.nextName()) {
                if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        items.accept(typed(read(parser, omissions)));
                    }
                } else if (field.equals("metadata")) {
                    metadata = read(parser, Omissions.NONE);
                } else {
                    parser.skipChildren();
                }
            }
        }
        if (metadata == null) {
            throw ClusterException.unreachable(new EOFException("The answer is not a list"));
        }
        return new JsonView(metadata);
    }

    /** Passes on the type and the object of each event, until the body ends. */
    void readEvents(InputStream body, BiConsumer<String, KubernetesObject> events) {
        var ofEvents = new Omissions(Set.of(), Map.of("object", omissions));
        try (JsonParser parser = MAPPER.createParser(body)) {
            while (parser.nextToken() != null) {
                var event = new JsonView(read(parser, ofEvents));
                events.accept(
                        event.text("type").orElse(""), typed(event.at("object").value()));
            }
        }
    }

    /** Adds the type, because the items in a list of a built-in kind do not state theirs. */
    private KubernetesObject typed(@Nullable Object fields) {
        var json = new LinkedHashMap<String, Object>();
        json.put("apiVersion", type.apiVersion());
        json.put("kind", type.kind());
        json.putAll(new JsonView(fields).fields());
        return new KubernetesObject(json);
    }

    private static @Nullable Object read(JsonParser parser, Omissions omitted) {
        if (omitted.equals(Omissions.NONE) || !parser.currentToken().isStructStart()) {
            return parser.readValueAs(Object.class);
        }
        if (parser.isExpectedStartArrayToken()) {
            var items = new ArrayList<@Nullable Object>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(read(parser, omitted));
            }
            return items;
        }
        var fields = new LinkedHashMap<String, @Nullable Object>();
        for (String field = parser.nextName(); field != null; field = parser.nextName()) {
            parser.nextToken();
            if (omitted.fields().contains(field)) {
                parser.skipChildren();
            } else {
                fields.put(field, read(parser, omitted.under(field)));
            }
        }
        return fields;
    }
}
