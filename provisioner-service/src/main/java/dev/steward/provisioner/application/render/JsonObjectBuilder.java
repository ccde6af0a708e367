package dev.steward.provisioner.application.render;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a JSON object, and leaves out each field that is null or an empty list or object. */
final class JsonObjectBuilder {
    private final Map<String, Object> fields = new LinkedHashMap<>();

    JsonObjectBuilder put(String name, @Nullable Object value) {
        if (value != null && !value.equals(List.of()) && !value.equals(Map.of())) {
            fields.put(name, value);
        }
        return this;
    }

    Map<String, Object> build() {
        return fields;
    }
}
