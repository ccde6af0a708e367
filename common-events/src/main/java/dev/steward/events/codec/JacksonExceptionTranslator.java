package dev.steward.events.codec;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.check.Require;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Port;
import dev.steward.events.value.StringValueType;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JacksonException.Reference;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.type.TypeFactory;

/**
 * Turns a failure of Jackson's binding into a refusal for the sender, which gives the field's path and speaks of JSON
 * rather than Java.
 *
 * @param strict whether unknown fields are refused
 */
record JacksonExceptionTranslator(RuntimeException failure, boolean strict) {
    private static final TypeFactory TYPES = TypeFactory.createDefaultInstance();
    private static final Map<Class<?>, String> EXPECTED = Map.of(
            String.class, "text",
            boolean.class, "true or false",
            int.class, "a whole number",
            Integer.class, "a whole number",
            long.class, "a whole number",
            Long.class, "a whole number",
            Port.class, "a whole number",
            Duration.class, "a duration",
            Instant.class, "a time",
            List.class, "a list in [ ]");

    /** Returns the refusal for the JSON that Jackson failed to read as this type. */
    InvalidEventException translate(JsonNode json, JavaType type) {
        return follow(failure instanceof JacksonException e ? e.getPath() : List.of(), json, type);
    }

    private InvalidEventException follow(List<Reference> path, JsonNode json, JavaType type) {
        Map<String, JavaType> fields = fieldsOf(type.getRawClass());
        if (strict && !fields.isEmpty()) {
            // Jackson looks at unknown fields last, but a misspelt field should be named before the one that it
            // leaves missing.
            try {
                Require.knownFields("", json.propertyNames(), fields.keySet());
            } catch (InvalidEventException unknownField) {
                return unknownField;
            }
        }
        if (path.isEmpty()) {
            return describe(json, type.getRawClass());
        }
        String name = path.getFirst().getPropertyName();
        int index = path.getFirst().getIndex();
        List<Reference> rest = path.subList(1, path.size());
        JavaType content = type.isContainerType() ? type.getContentType() : TYPES.constructType(Object.class);
        return name == null
                ? follow(rest, json.path(index), content).under("[" + index + "]")
                : follow(rest, json.path(name), fields.getOrDefault(name, content))
                        .under(name);
    }

    private InvalidEventException describe(JsonNode json, Class<?> type) {
        if (json.isMissingNode()) {
            return new InvalidEventException("is missing");
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof InvalidEventException refusal) {
                return refusal;
            }
        }
        if (!(failure instanceof MismatchedInputException)) {
            throw failure;
        }
        String expected = isText(type) ? "text" : EXPECTED.getOrDefault(type, "an object in { }");
        String found = json.isObject()
                ? "an object"
                : json.isArray() ? "a list" : SafeText.quoted(json.isString() ? json.stringValue() : json.toString());
        return new InvalidEventException("must be " + expected + ", not " + found);
    }

    /** Returns the fields of a record's JSON object in their declared order, and none for any other type. */
    static Map<String, JavaType> fieldsOf(Class<?> type) {
        var fields = new LinkedHashMap<String, JavaType>();
        if (type.isRecord() && !isText(type) && type != KubernetesObject.class) {
            for (RecordComponent component : type.getRecordComponents()) {
                if (component.getAccessor().isAnnotationPresent(JsonUnwrapped.class)) {
                    fields.putAll(fieldsOf(component.getType()));
                } else {
                    fields.put(component.getName(), TYPES.constructType(component.getGenericType()));
                }
            }
        }
        return fields;
    }

    private static boolean isText(Class<?> type) {
        return type.isEnum() || StringValueType.class.isAssignableFrom(type);
    }
}
