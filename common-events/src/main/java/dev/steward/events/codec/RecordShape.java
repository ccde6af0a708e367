package dev.steward.events.codec;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.steward.events.InvalidEventException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The JSON fields of a record class.
 *
 * @param names every name that the record's object may have, those of flat fields included
 */
record RecordShape(Constructor<?> constructor, List<Field> fields, List<String> names) {
    private static final ClassValue<RecordShape> SHAPES = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return inspect(type);
        }
    };

    /** @param flat the shape of a component whose own fields stand in its place */
    record Field(
            String name,
            Type type,
            boolean required,
            @Nullable RecordShape flat) {
        /** Java's zero value, which the record's constructor turns into the default. */
        @Nullable
        Object whenAbsent() {
            if (type.equals(boolean.class)) {
                return false;
            }
            return type.equals(int.class) ? 0 : null;
        }
    }

    static RecordShape of(Class<?> type) {
        return SHAPES.get(type);
    }

    Object create(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof InvalidEventException refusal ? refusal : new IllegalStateException(e);
        }
    }

    private static RecordShape inspect(Class<?> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        List<Field> fields = components.stream().map(RecordShape::field).toList();
        List<String> names = fields.stream()
                .flatMap(field -> field.flat() == null ? Stream.of(field.name()) : field.flat().names().stream())
                .toList();
        try {
            return new RecordShape(
                    type.getConstructor(
                            components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)),
                    fields,
                    names);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type + " is not a public record", e);
        }
    }

    private static Field field(RecordComponent component) {
        Class<?> type = component.getType();
        JsonProperty property = component.getAccessor().getAnnotation(JsonProperty.class);
        boolean optional = component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                || type == boolean.class
                || type == List.class
                || type == Map.class
                || (property != null && !property.defaultValue().isEmpty());
        RecordShape flat = component.getAccessor().isAnnotationPresent(JsonUnwrapped.class) ? of(type) : null;
        return new Field(component.getName(), component.getGenericType(), !optional, flat);
    }
}
