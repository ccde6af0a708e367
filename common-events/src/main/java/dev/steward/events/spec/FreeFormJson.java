package dev.steward.events.spec;

import dev.steward.events.InvalidEventException;
import dev.steward.events.check.Require;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes an immutable copy of any JSON, which is still equal after it has been stored and read back. Nulls are left out.
 * A whole number becomes an Integer, or a Long if it is too large, and any other number a BigDecimal.
 */
final class FreeFormJson {
    private static final int MAX_DIGITS = 18;

    private FreeFormJson() {}

    static Map<String, Object> copy(String field, @Nullable Map<?, ?> object) {
        Map<String, Object> copy = new LinkedHashMap<>();
        if (object != null) {
            object.forEach((name, value) -> {
                if (value != null) {
                    copy.put(String.valueOf(name), value(field + "." + name, value));
                }
            });
        }
        return Collections.unmodifiableMap(copy);
    }

    private static Object value(String field, Object value) {
        return switch (value) {
            case Map<?, ?> object -> copy(field, object);
            case List<?> items ->
                items.stream()
                        .map(item -> value(field, Require.present(field, item)))
                        .toList();
            case Number number -> number(field, new BigDecimal(number.toString()));
            case String _, Boolean _ -> value;
            default -> throw new InvalidEventException(field, "is not a JSON value");
        };
    }

    private static Number number(String field, BigDecimal number) {
        Require.that(
                (long) number.precision() - number.scale() <= MAX_DIGITS && number.scale() <= MAX_DIGITS,
                field,
                "has more than " + MAX_DIGITS + " digits before or after the point");
        if (number.scale() > 0) {
            return number;
        }
        long whole = number.longValueExact();
        if (whole == (int) whole) {
            return (int) whole;
        }
        return whole;
    }
}
