package dev.steward.events.check;

import dev.steward.events.SafeText;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes immutable copies of lists and maps. A null collection becomes an empty one. */
public final class ImmutableCopy {
    private ImmutableCopy() {}

    public static <T> List<T> list(@Nullable List<T> items) {
        return items == null ? List.of() : List.copyOf(items);
    }

    /** Returns a copy that keeps only the first of equal items. */
    public static <T> List<T> distinct(@Nullable List<T> items) {
        return list(items).stream().distinct().toList();
    }

    /** Returns a copy in which each item is {@linkplain SafeText#reportable reportable}. */
    public static List<String> texts(@Nullable List<String> items) {
        return list(items).stream().map(SafeText::reportable).toList();
    }

    /** Returns a copy with the entries in the same order. */
    public static <V> Map<String, V> map(@Nullable Map<String, V> entries) {
        return entries == null ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }

    public static <V> Map<String, V> sorted(@Nullable Map<String, V> entries) {
        return Collections.unmodifiableMap(new TreeMap<>(map(entries)));
    }
}
