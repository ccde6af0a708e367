package dev.steward.events.check;

import dev.steward.events.InvalidEventException;
import dev.steward.events.Limits;
import dev.steward.events.Text;
import dev.steward.events.Versions;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each check throws {@link InvalidEventException}, naming the field that it is given. */
public final class Require {
    private Require() {}

    public static <T> T present(String field, @Nullable T value) {
        if (value == null) {
            throw new InvalidEventException(field, "is missing");
        }
        return value;
    }

    public static void that(boolean holds, String field, String problem) {
        if (!holds) {
            throw new InvalidEventException(field, problem);
        }
    }

    public static void range(String field, long value, long least, long most) {
        if (value < least || value > most) {
            throw new InvalidEventException(field, "must be from " + least + " to " + most + ", not " + value);
        }
    }

    /** What every input has: the UUID of its subject, and a version. */
    public static void subject(String field, @Nullable Object uuid, long version) {
        present(field, uuid);
        Versions.requireStorable("version", version);
    }

    public static void timeout(Duration timeout) {
        that(
                !timeout.isNegative() && timeout.compareTo(Limits.TIMEOUT) <= 0,
                "timeout",
                "must be from 0 to " + Limits.TIMEOUT.toDays() + " days");
    }

    /** A name of free form: not blank, and not long. */
    public static void name(String field, @Nullable String name) {
        that(!present(field, name).isBlank(), field, "is empty");
        length(field, name, Limits.NAME_LENGTH);
    }

    /** Null passes. */
    public static void length(String field, @Nullable String text, int most) {
        if (text != null && text.length() > most) {
            throw new InvalidEventException(field, "has " + text.length() + " characters; the limit is " + most);
        }
    }

    public static void atMost(String field, Collection<?> items, int most) {
        if (items.size() > most) {
            throw new InvalidEventException(field, "has " + items.size() + " entries; the limit is " + most);
        }
    }

    public static void distinct(String field, String what, Stream<?> items) {
        Set<Object> seen = new HashSet<>();
        items.forEach(item -> {
            if (!seen.add(item)) {
                throw new InvalidEventException(field, "has the " + what + " " + Text.quoted(item.toString()) + " twice");
            }
        });
    }

    /** The choice that the word spells in any letter case. */
    public static String oneOf(String field, String word, List<String> choices) {
        return choices.stream()
                .filter(word::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new InvalidEventException(
                        field, Text.quoted(word) + " is not one of " + String.join(", ", choices)));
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
