package dev.steward.kubernetes;

import dev.steward.events.codec.Json;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds out without a write whether an object is as wanted. A digest on the object shows that it was made from this very
 * manifest, which catches fields that are no longer wanted. Comparing the stated fields catches other people's edits.
 */
final class Drift {
    private static final String DIGEST = "steward/manifest-digest";
    private static final Set<Object> OMITTED_BY_THE_SERVER = Set.of(0, false, "", Map.of(), List.of());

    private final KubernetesSerialization serialization;

    /** By UID, the version that our write produced though it differs from the manifest, as under a mutating webhook. */
    private final Map<String, String> rewritten = new ConcurrentHashMap<>();

    Drift(KubernetesSerialization serialization) {
        this.serialization = serialization;
    }

    /** A copy of the manifest that carries its digest. */
    <T extends HasMetadata> T stamped(T wanted) {
        T copy;
        try {
            copy = serialization.clone(wanted);
        } catch (RuntimeException e) {
            throw ClusterException.malformed(wanted.getKind(), e);
        }
        copy.getMetadata().getAnnotations().put(DIGEST, digest(wanted));
        return copy;
    }

    boolean exists(HasMetadata wanted, HasMetadata live) {
        ObjectMeta metadata = live.getMetadata();
        if (!digest(wanted).equals(metadata.getAnnotations().get(DIGEST))) {
            return true;
        }
        return !metadata.getResourceVersion().equals(rewritten.get(metadata.getUid())) && !holds(wanted, live);
    }

    /** Accepts what the server made of a write, so that it is not repeated without end. */
    void written(HasMetadata wanted, HasMetadata result) {
        if (holds(wanted, result)) {
            forget(result);
        } else {
            rewritten.put(result.getMetadata().getUid(), result.getMetadata().getResourceVersion());
        }
    }

    void forget(HasMetadata object) {
        rewritten.remove(object.getMetadata().getUid());
    }

    /** Of a Secret it covers the keys and not the values: annotations are shown where values are not. */
    private String digest(HasMetadata wanted) {
        Map<Object, Object> tree = new HashMap<>(tree(wanted));
        if (wanted instanceof Secret secret) {
            tree.put("data", new TreeSet<>(secret.getData().keySet()));
        }
        return Digest.of(Json.write(tree));
    }

    private boolean holds(HasMetadata wanted, HasMetadata live) {
        return holds(tree(wanted), tree(live), false);
    }

    private static boolean holds(Object wanted, @Nullable Object live, boolean quantities) {
        if (live == null) {
            return OMITTED_BY_THE_SERVER.contains(wanted);
        }
        return switch (wanted) {
            case Map<?, ?> fields ->
                live instanceof Map<?, ?> found
                        && fields.entrySet().stream()
                                .allMatch(field -> holds(
                                        field.getValue(), found.get(field.getKey()), quantities || isAmounts(field)));
            case List<?> items
            when items.stream().allMatch(Map.class::isInstance) ->
                live instanceof List<?> found
                        && items.stream().allMatch(item -> found.stream().anyMatch(other -> holds(item, other, false)));
            default ->
                quantities
                        ? new Quantity(wanted.toString()).compareTo(new Quantity(live.toString())) == 0
                        : wanted.equals(live);
        };
    }

    /** The server writes a quantity its own way: {@code 0.5} comes back as {@code 500m}. */
    private static boolean isAmounts(Map.Entry<?, ?> field) {
        return field.getValue() instanceof Map<?, ?>
                && (field.getKey().equals("requests") || field.getKey().equals("limits"));
    }

    private Map<?, ?> tree(HasMetadata object) {
        return serialization.convertValue(object, Map.class);
    }
}
