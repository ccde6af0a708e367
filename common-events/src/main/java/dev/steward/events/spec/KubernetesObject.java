package dev.steward.events.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Kubernetes object as its author wrote it, with {@code apiVersion}, {@code kind} and {@code metadata.name}. */
public record KubernetesObject(@JsonValue Map<String, Object> json) {
    /** A Secret with this annotation set to {@code "true"} may have values, although topics keep them for ever. */
    public static final String NOT_SECRET = "steward/not-secret";

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public KubernetesObject {}

    public static KubernetesObject named(String apiVersion, String kind, String name) {
        return new KubernetesObject(Map.of("apiVersion", apiVersion, "kind", kind, "metadata", Map.of("name", name)));
    }

    public JsonView at(String... path) {
        return new JsonView(json).at(path);
    }

    public String apiVersion() {
        return at().text("apiVersion").orElse("");
    }

    public String kind() {
        return at().text("kind").orElse("");
    }

    public String name() {
        return metadata("name");
    }

    /** Returns the empty text if the object names no namespace. */
    public String namespace() {
        return metadata("namespace");
    }

    public String uid() {
        return metadata("uid");
    }

    public String resourceVersion() {
        return metadata("resourceVersion");
    }

    public ObjectRef ref() {
        return ObjectRef.of(apiVersion(), kind(), name());
    }

    public Optional<String> label(String key) {
        return at("metadata", "labels").text(key);
    }

    public Optional<String> annotation(String key) {
        return at("metadata", "annotations").text(key);
    }

    public boolean isTerminating() {
        return at("metadata").has("deletionTimestamp");
    }

    /** Compares the creation times. Both are whole seconds in UTC, so their texts sort as they do. */
    public boolean isOlderThan(KubernetesObject other) {
        String created = at("metadata").text("creationTimestamp").orElse("");
        return created.compareTo(other.at("metadata").text("creationTimestamp").orElse("")) < 0;
    }

    /** Returns the entry of {@code status.conditions} that has this type. */
    public Optional<JsonView> condition(String type) {
        return at("status")
                .each("conditions")
                .filter(condition -> condition.is(type, "type"))
                .findFirst();
    }

    /** Returns a copy that has the value at this path. A null value removes the field. */
    public KubernetesObject with(@Nullable Object value, String... path) {
        return value == null && at(path).value() == null
                ? this
                : new KubernetesObject(replace(json, List.of(path), value));
    }

    public KubernetesObject without(String... path) {
        return with(null, path);
    }

    /** Returns a copy in which these entries are added to the object at this path. */
    public KubernetesObject withAll(Map<String, ?> entries, String... path) {
        var merged = new LinkedHashMap<>(at(path).fields());
        merged.putAll(entries);
        return with(merged, path);
    }

    /** The object may hold a secret, so only its kind and name are printed. */
    @Override
    public String toString() {
        return ref().toString();
    }

    private String metadata(String field) {
        return at("metadata").text(field).orElse("");
    }

    private static Map<String, Object> replace(Map<String, Object> fields, List<String> path, @Nullable Object value) {
        var copy = new LinkedHashMap<>(fields);
        String field = path.getFirst();
        if (path.size() > 1) {
            copy.put(field, replace(new JsonView(fields.get(field)).fields(), path.subList(1, path.size()), value));
        } else if (value == null) {
            copy.remove(field);
        } else {
            copy.put(field, value);
        }
        return copy;
    }
}
