package dev.steward.kubernetes;

import java.util.Map;

/** Builds the operations of a JSON Patch. */
final class JsonPatch {
    private JsonPatch() {}

    /** Adds a field, or replaces its value. */
    static Map<String, Object> set(String pointer, Object value) {
        return Map.of("op", "add", "path", pointer, "value", value);
    }
}
