package dev.steward.events.codec;

import dev.steward.events.InvalidEventException;
import dev.steward.events.check.Require;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Port;
import dev.steward.events.value.TextValue;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds records from a {@link JsonTree}. Its refusals go to the sender, so each gives the field's path and speaks of
 * JSON rather than Java, and a misspelt field is named before the one that it leaves missing.
 */
enum Binder {
    /** Refuses a field that the record does not have. */
    STRICT,
    /** Skips a field that the record does not have. */
    TOLERANT;

    <T> T read(String field, @Nullable Object json, Class<T> type) {
        return type.cast(within(field, () -> bind(Require.present("", json), type)));
    }

    /** Puts one more step before the path of whatever the reading refuses. */
    static <T> T within(String step, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (InvalidEventException e) {
            throw e.under(step);
        }
    }

    private Object bind(Object json, Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType().equals(List.class) ? list(json, arguments[0]) : map(json, arguments[1]);
        }
        Class<?> target = (Class<?>) type;
        if (target == Object.class) {
            return freeForm(json);
        }
        if (TextValue.class.isAssignableFrom(target)) {
            return RecordShape.of(target).create(new Object[] {Scalars.text(json)});
        }
        if (target == KubernetesObject.class) {
            return new KubernetesObject(map(json, Object.class));
        }
        if (target == Port.class && !(json instanceof Map<?, ?>)) {
            return Port.of((Integer) Scalars.read(json, int.class));
        }
        if (!target.isRecord()) {
            return Scalars.read(json, target);
        }
        RecordShape shape = RecordShape.of(target);
        Map<?, ?> members = members(json);
        if (this == STRICT) {
            Require.knownFields("", members.keySet(), shape.names());
        }
        return record(members, shape);
    }

    private Object record(Map<?, ?> members, RecordShape shape) {
        @Nullable Object[] values = new Object[shape.fields().size()];
        for (int i = 0; i < values.length; i++) {
            RecordShape.Field field = shape.fields().get(i);
            Object json = members.get(field.name());
            if (field.flat() != null) {
                values[i] = record(members, field.flat());
            } else if (json != null) {
                values[i] = within(field.name(), () -> bind(json, field.type()));
            } else {
                Require.that(!field.required(), field.name(), "is missing");
                values[i] = field.whenAbsent();
            }
        }
        return shape.create(values);
    }

    private List<Object> list(Object json, Type itemType) {
        if (!(json instanceof List<?> items)) {
            throw Scalars.mismatch("a list in [ ]", json);
        }
        return IntStream.range(0, items.size())
                .mapToObj(i -> within("[" + i + "]", () -> bind(items.get(i), itemType)))
                .toList();
    }

    private Map<String, Object> map(Object json, Type valueType) {
        Map<String, Object> entries = new LinkedHashMap<>();
        members(json)
                .forEach((key, value) ->
                        entries.put(key.toString(), within(key.toString(), () -> bind(value, valueType))));
        return entries;
    }

    private Object freeForm(Object json) {
        return switch (json) {
            case Map<?, ?> _ -> map(json, Object.class);
            case List<?> _ -> list(json, Object.class);
            case JsonTree.Numeral numeral -> Scalars.decimal(numeral.text());
            default -> json;
        };
    }

    private static Map<?, ?> members(Object json) {
        if (json instanceof Map<?, ?> members) {
            return members;
        }
        throw Scalars.mismatch("an object in { }", json);
    }
}
