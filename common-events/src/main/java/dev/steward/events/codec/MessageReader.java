package dev.steward.events.codec;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.InvalidEventException;
import dev.steward.events.check.Require;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/** Reads a message's record with Jackson, from the tree that {@link StrictJsonParser} made of a Kafka record. */
final class MessageReader {
    private static final JsonMapper MAPPER = Json.builder()
            .annotationIntrospector(new RequiredFieldIntrospector())
            .addModule(LenientDeserializers.module())
            .build();

    /** Refuses a field that the record does not have. */
    static final MessageReader STRICT = new MessageReader(true);

    /** Skips a field that the record does not have. */
    static final MessageReader TOLERANT = new MessageReader(false);

    private final boolean strict;
    private final Map<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();
    private final Map<Class<?>, Set<String>> fields = new ConcurrentHashMap<>();

    private MessageReader(boolean strict) {
        this.strict = strict;
    }

    /** Returns the value of a field, or throws an {@link InvalidEventException} whose path begins with that field. */
    <T> T read(String field, @Nullable JsonNode json, Class<T> type) {
        JsonNode value = Require.present(field, json);
        try {
            Set<String> known = fields.computeIfAbsent(
                    type, _ -> JacksonExceptionTranslator.fieldsOf(type).keySet());
            if (strict && !known.isEmpty()) {
                // Jackson would also accept its own internal name for a component that is unwrapped.
                Require.knownFields("", value.propertyNames(), known);
            }
            return readers.computeIfAbsent(type, this::newReader).readValue(value);
        } catch (RuntimeException e) {
            throw new JacksonExceptionTranslator(e, strict)
                    .translate(value, MAPPER.constructType(type))
                    .under(field);
        }
    }

    private ObjectReader newReader(Class<?> type) {
        ObjectReader reader = MAPPER.readerFor(type);
        return strict ? reader.with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES) : reader;
    }

    /** Returns whether a sender must give this field. An absent boolean is false, and an absent list or map is empty. */
    static boolean isRequired(RecordComponent component) {
        JsonProperty property = component.getAccessor().getAnnotation(JsonProperty.class);
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                && !List.of(boolean.class, List.class, Map.class).contains(component.getType())
                && (property == null || property.defaultValue().isEmpty());
    }

    private static final class RequiredFieldIntrospector extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
            return member instanceof AnnotatedParameter parameter
                    && member.getDeclaringClass().isRecord()
                    && isRequired(member.getDeclaringClass().getRecordComponents()[parameter.getIndex()]);
        }
    }
}
