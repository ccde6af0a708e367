package dev.steward.kubernetes;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A field or a list item of a live object, with its value. */
public record KubernetesFieldValue(FieldPath path, JsonView value) {
    private static final int FINGERPRINT_LENGTH = 12;

    /**
     * Returns the live value of everything that the manifest states under these fields. A map or list comes after its
     * members.
     */
    public static List<KubernetesFieldValue> statedIn(
            KubernetesObject manifest, KubernetesObject live, String... fields) {
        var found = new ArrayList<KubernetesFieldValue>();
        new KubernetesFieldValue(FieldPath.of(fields), live.at(fields)).collect(manifest.at(fields), found);
        return found;
    }

    /** Returns a short text that is equal for the same value in the same place. */
    public String fingerprint() {
        return Sha256.of(path + "="
                        + Json.write(Optional.ofNullable(value.value()).orElse("")))
                .substring(0, FINGERPRINT_LENGTH);
    }

    KubernetesFieldValue field(String name) {
        return new KubernetesFieldValue(path.then(new FieldPath.Field(name)), value.at(name));
    }

    KubernetesFieldValue item(JsonView item) {
        return new KubernetesFieldValue(path.then(new FieldPath.Item(item)), item);
    }

    private void collect(JsonView stated, List<KubernetesFieldValue> found) {
        if (value.value() == null || stated.value() == null) {
            return;
        }
        stated.fields().keySet().forEach(name -> field(name).collect(stated.at(name), found));
        if (stated.value() instanceof List<?>) {
            var byKey = new HashMap<Optional<String>, JsonView>();
            stated.each().forEach(item -> byKey.put(new FieldPath.Item(item).key(), item));
            value.each()
                    .filter(item -> item.value() instanceof Map<?, ?>)
                    .forEach(item -> Optional.ofNullable(byKey.get(new FieldPath.Item(item).key()))
                            .ifPresent(statedItem -> item(item).collect(statedItem, found)));
        }
        found.add(this);
    }
}
