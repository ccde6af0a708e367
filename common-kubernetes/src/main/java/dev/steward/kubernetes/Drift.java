package dev.steward.kubernetes;

import dev.steward.events.codec.Json;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds out without a write whether an object is as wanted. A digest on the object shows that it was made from this very
 * manifest, which catches fields that are no longer wanted. Comparing the stated fields catches other people's edits.
 */
final class Drift {
    private static final String DIGEST = "steward/manifest-digest";
    private static final String REWRITTEN = "steward/rewritten-digest";
    private static final Set<Object> OMITTED_BY_THE_SERVER = Set.of(0, false, "", Map.of(), List.of());

    /** Of a StatefulSet: what cannot change, and what is changed by itself. */
    private static final Set<String> NOT_COMPARED =
            Set.of("volumeClaimTemplates", "selector", "serviceName", "podManagementPolicy", "replicas");

    /** Lists that grant rights, to which nobody else may add. */
    private static final List<String> GRANTS = List.of("rules", "subjects");

    private final KubernetesSerialization serialization;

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
        copy.getMetadata().getAnnotations().put(DIGEST, digest(wanted, tree(wanted)));
        return copy;
    }

    boolean exists(HasMetadata wanted, HasMetadata live) {
        Map<String, String> marks = live.getMetadata().getAnnotations();
        Map<Object, Object> stated = tree(wanted);
        return !digest(wanted, stated).equals(marks.get(DIGEST))
                || (!holds(stated, tree(live)) && !content(wanted, live).equals(marks.get(REWRITTEN)));
    }

    /**
     * The annotations that accept what the server made of a write, as under a mutating webhook, so that the write is not
     * repeated without end. None if it kept to the manifest.
     */
    Map<String, String> accepting(HasMetadata wanted, HasMetadata result) {
        return exists(wanted, result) ? Map.of(REWRITTEN, content(wanted, result)) : Map.of();
    }

    /** Of a Secret it covers the keys and not the values: annotations are shown where values are not. */
    private static String digest(HasMetadata wanted, Map<Object, Object> stated) {
        var tree = new HashMap<>(stated);
        if (wanted instanceof Secret secret) {
            tree.put("data", new TreeSet<>(secret.getData().keySet()));
        }
        return Digest.of(Json.write(tree));
    }

    /** A digest of the manifest and of all in the object that it could have stated. */
    private String content(HasMetadata wanted, HasMetadata live) {
        var annotations = new HashMap<>(live.getMetadata().getAnnotations());
        annotations.keySet().retainAll(wanted.getMetadata().getAnnotations().keySet());
        Map<Object, Object> tree = tree(live);
        tree.put("metadata", List.of(live.getMetadata().getLabels(), annotations));
        return Digest.of(Json.write(List.of(tree(wanted), tree)));
    }

    private static boolean holds(Map<Object, Object> stated, Map<Object, Object> found) {
        return holds(stated, found, false)
                && GRANTS.stream().allMatch(field -> Objects.equals(stated.get(field), found.get(field)));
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

    private Map<Object, Object> tree(HasMetadata object) {
        Map<?, ?> fields = serialization.convertValue(object, Map.class);
        var tree = new HashMap<Object, Object>(fields);
        tree.remove("status");
        if (object instanceof StatefulSet && tree.get("spec") instanceof Map<?, ?> spec) {
            spec.keySet().removeAll(NOT_COMPARED);
        }
        return tree;
    }
}
