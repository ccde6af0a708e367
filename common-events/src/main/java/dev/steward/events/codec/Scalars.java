package dev.steward.events.codec;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Text;
import dev.steward.events.check.Require;
import dev.steward.events.value.Keyword;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads single values, in every spelling that has only one meaning. */
final class Scalars {
    private static final Pattern DIGITS = Pattern.compile("-?[0-9]{1,30}");

    private Scalars() {}

    static Object read(Object json, Class<?> type) {
        if (type == String.class) {
            return text(json);
        }
        if (type == boolean.class) {
            return Boolean.valueOf(Require.oneOf("", spelling(json, "true or false"), List.of("true", "false")));
        }
        if (type == long.class || type == Long.class) {
            return whole(json, BigDecimal::longValueExact);
        }
        if (type == int.class || type == Integer.class) {
            return whole(json, BigDecimal::intValueExact);
        }
        if (type == Duration.class) {
            return Durations.parse(spelling(json, "a duration"));
        }
        if (type == Instant.class) {
            return instant(spelling(json, "a time"));
        }
        List<Keyword> constants = List.of(type.asSubclass(Keyword.class).getEnumConstants());
        List<String> words = constants.stream().map(Keyword::word).toList();
        return constants.get(words.indexOf(Require.oneOf("", text(json), words)));
    }

    /** A number or a boolean gives the text that was typed. */
    static String text(Object json) {
        return spelling(json, "text");
    }

    static BigDecimal decimal(String number) {
        try {
            return new BigDecimal(number);
        } catch (NumberFormatException _) {
            throw new InvalidEventException(Text.quoted(number) + " is out of range");
        }
    }

    static InvalidEventException mismatch(String expected, Object json) {
        String found = switch (json) {
            case Map<?, ?> _ -> "an object";
            case List<?> _ -> "a list";
            default -> Text.quoted(text(json));
        };
        return new InvalidEventException("must be " + expected + ", not " + found);
    }

    private static String spelling(Object json, String expected) {
        return switch (json) {
            case JsonTree.Numeral numeral -> numeral.text();
            case String _, Boolean _ -> json.toString();
            default -> throw mismatch(expected, json);
        };
    }

    private static Number whole(Object json, Function<BigDecimal, Number> exactly) {
        String number = spelling(json, "a whole number");
        // In quotes only digits will do: "1.000" is a thousand in much of the world.
        if (!(json instanceof JsonTree.Numeral) && !DIGITS.matcher(number).matches()) {
            throw mismatch("a whole number", json);
        }
        BigDecimal value = decimal(number);
        try {
            return exactly.apply(value);
        } catch (ArithmeticException _) {
            throw value.scale() > 0
                    ? mismatch("a whole number", json)
                    : new InvalidEventException(Text.quoted(number) + " is out of range");
        }
    }

    private static Instant instant(String text) {
        try {
            return Instant.parse(text.replace(' ', 'T'));
        } catch (DateTimeParseException _) {
            throw new InvalidEventException(
                    Text.quoted(text) + " is not a time with its zone, such as 2026-01-31T12:00:00Z");
        }
    }
}
