package dev.steward.events.check;

import dev.steward.events.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Immutable copies, in which null stands for empty. */
public final class Copy {
    private Copy() {}

    public static <T> List<T> list(@Nullable List<T> items) {
        return items == null ? List.of() : List.copyOf(items);
    }

    /** Keeps the first of equal items. */
    public static <T> List<T> distinct(@Nullable List<T> items) {
        return list(items).stream().distinct().toList();
    }

    /** Each item made {@linkplain Text#reportable reportable}. */
    public static List<String> texts(@Nullable List<String> items) {
        return list(items).stream().map(Text::reportable).toList();
    }

    /** Keeps the order. */
    public static <V> Map<String, V> map(@Nullable Map<String, V> entries) {
        return entries == null ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(entries));
    }

    public static <V> Map<String, V> sorted(@Nullable Map<String, V> entries) {
        return Collections.unmodifiableMap(new TreeMap<>(map(entries)));
    }
}
