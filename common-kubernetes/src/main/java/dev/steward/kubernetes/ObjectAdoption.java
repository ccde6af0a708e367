package dev.steward.kubernetes;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one write by which someone else's object becomes Steward's. It changes only labels, annotations and the record of
 * who owns which field.
 *
 * @param labelled the live object as it will be afterwards
 * @param manifest what Steward will apply to the object, or null if its fields stay with those who set them
 */
public record ObjectAdoption(
        KubernetesObject live,
        KubernetesObject labelled,
        @Nullable KubernetesObject manifest) {
    private static final List<String> OWNER_LABELS = List.of(
            StewardLabels.MANAGED_BY, StewardLabels.MODEL_UUID, StewardLabels.APPLICATION, StewardLabels.STATED_BY);

    /** Gives the object the manifest's owner. A label that would name another application is removed. */
    public static ObjectAdoption of(KubernetesObject live, KubernetesObject manifest) {
        KubernetesObject labelled = live;
        for (String key : OWNER_LABELS) {
            labelled = labelled.with(manifest.label(key).orElse(null), "metadata", "labels", key);
        }
        return new ObjectAdoption(live, labelled, manifest);
    }

    public static ObjectAdoption addingLabels(KubernetesObject live, Map<String, String> labels) {
        return new ObjectAdoption(live, live.withAll(labels, "metadata", "labels"), null);
    }

    public ObjectAdoption withAnnotations(Map<String, String> annotations) {
        return new ObjectAdoption(live, labelled.withAll(annotations, "metadata", "annotations"), manifest);
    }

    public ObjectRef ref() {
        return live.ref();
    }

    /** Returns the {@code metadata} of the merge patch, in which null removes an entry. */
    Map<String, Object> metadataPatch() {
        var metadata = new HashMap<String, Object>();
        for (String map : List.of("labels", "annotations")) {
            JsonView before = live.at("metadata", map);
            JsonView after = labelled.at("metadata", map);
            var changes = new HashMap<String, @Nullable Object>();
            Stream.concat(before.fieldNames(), after.fieldNames())
                    .filter(key -> !before.at(key).equals(after.at(key)))
                    .forEach(key -> changes.put(key, after.at(key).value()));
            metadata.put(map, changes);
        }
        return metadata;
    }
}
