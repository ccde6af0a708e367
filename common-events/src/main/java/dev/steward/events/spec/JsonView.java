package dev.steward.events.spec;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads free-form JSON without trusting its shape. A field that is absent, or of another type, reads as empty. */
public record JsonView(@Nullable Object value) {
    /** Returns the value at this path of field names. */
    public JsonView at(String... path) {
        Object found = value;
        for (String field : path) {
            found = found instanceof Map<?, ?> fields ? fields.get(field) : null;
        }
        return new JsonView(found);
    }

    /**
     * Returns every value at this path, looking into each item of any list on the way. For example,
     * {@code each("containers", "image")} gives every container's image.
     */
    public Stream<JsonView> each(String... path) {
        Stream.Builder<JsonView> found = Stream.builder();
        collect(path, 0, found);
        return found.build();
    }

    /** Returns the field names of {@link #each} object at this path. */
    public Stream<String> fieldNames(String... path) {
        return each(path).flatMap(found -> found.fields().keySet().stream());
    }

    @SuppressWarnings("unchecked")
    public Map<String, Object> fields() {
        return value instanceof Map<?, ?> fields ? (Map<String, Object>) fields : Map.of();
    }

    public Optional<String> text(String... path) {
        return Optional.ofNullable(at(path).value).map(Object::toString);
    }

    public long number(long otherwise, String... path) {
        return at(path).value instanceof Number number ? number.longValue() : otherwise;
    }

    public boolean is(String expected, String... path) {
        return expected.equals(at(path).value);
    }

    /** Returns true for a boolean, as Kubernetes writes it in a spec, and for the text {@code True} of a condition. */
    public boolean isTrue(String... path) {
        return each(path).anyMatch(found -> String.valueOf(found.value).equalsIgnoreCase("true"));
    }

    /** Returns false for an absent value, and for an empty text, list or object. */
    public boolean has(String... path) {
        Object found = at(path).value;
        return found != null && !found.equals("") && !found.equals(List.of()) && !found.equals(Map.of());
    }

    /** The value may hold a secret, so it is never printed. */
    @Override
    public String toString() {
        return "JsonView";
    }

    private void collect(String[] path, int depth, Stream.Builder<JsonView> found) {
        switch (value) {
            case null -> {}
            case List<?> items -> items.forEach(item -> new JsonView(item).collect(path, depth, found));
            case Object _ when depth == path.length -> found.add(this);
            default -> at(path[depth]).collect(path, depth + 1, found);
        }
    }
}
