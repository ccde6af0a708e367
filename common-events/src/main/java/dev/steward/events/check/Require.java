package dev.steward.events.check;

import dev.steward.events.EventLimits;
import dev.steward.events.InvalidEventException;
import dev.steward.events.SafeText;
import dev.steward.events.Versions;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Validates the fields of an event. A check that fails throws {@link InvalidEventException}, which names the field. */
public final class Require {
    private Require() {}

    public static <T> T present(String field, @Nullable T value) {
        if (value == null) {
            throw new InvalidEventException(field, "is missing");
        }
        return value;
    }

    public static void that(boolean condition, String field, String problem) {
        if (!condition) {
            throw new InvalidEventException(field, problem);
        }
    }

    public static void range(String field, long value, long min, long max) {
        if (value < min || value > max) {
            throw new InvalidEventException(field, "must be from " + min + " to " + max + ", not " + value);
        }
    }

    /** Checks the two fields that every input event has: the UUID of its subject, and its version. */
    public static void uuidAndVersion(String field, @Nullable Object uuid, long version) {
        present(field, uuid);
        Versions.requireStorable("version", version);
    }

    public static void timeout(Duration timeout) {
        that(
                !timeout.isNegative() && timeout.compareTo(EventLimits.TIMEOUT) <= 0,
                "timeout",
                "must be from 0 to " + EventLimits.TIMEOUT.toDays() + " days");
    }

    /** Checks that a free-form name is present, not blank and not too long. */
    public static void name(String field, @Nullable String name) {
        that(!present(field, name).isBlank(), field, "is empty");
        length(field, name, EventLimits.NAME_LENGTH);
    }

    /** Checks the length of a text, unless it is null. */
    public static void length(String field, @Nullable String text, int max) {
        if (text != null && text.length() > max) {
            throw new InvalidEventException(field, "has " + text.length() + " characters; the limit is " + max);
        }
    }

    public static void atMost(String field, Collection<?> items, int max) {
        if (items.size() > max) {
            throw new InvalidEventException(field, "has " + items.size() + " entries; the limit is " + max);
        }
    }

    public static void distinct(String field, String what, Stream<?> items) {
        Set<Object> seen = new HashSet<>();
        items.forEach(item -> {
            if (!seen.add(item)) {
                throw new InvalidEventException(
                        field, "has the " + what + " " + SafeText.quoted(item.toString()) + " twice");
            }
        });
    }

    /** Returns the choice that equals the word in any letter case. */
    public static String oneOf(String field, String word, List<String> choices) {
        return choices.stream()
                .filter(word::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InvalidEventException(
                        field, SafeText.quoted(word) + " is not one of " + String.join(", ", choices)));
    }

    public static void knownFields(String field, Collection<?> given, Collection<String> known) {
        for (Object name : given) {
            if (!known.contains(name.toString())) {
                throw new InvalidEventException(
                                name.toString(),
                                "is not a known field; the fields here are " + String.join(", ", known))
                        .under(field);
            }
        }
    }
}
