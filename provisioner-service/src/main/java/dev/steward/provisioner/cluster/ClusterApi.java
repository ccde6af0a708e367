package dev.steward.provisioner.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * The Kubernetes API server, as the provisioner uses it. Reads never come from a cache, and a call that fails throws
 * {@link ClusterException}. The namespace is empty for a cluster-scoped object.
 */
public interface ClusterApi {
    Optional<KubernetesObject> get(ResourceType type, String namespace, String name);

    /** Passes on the objects that carry all of these labels, with only one of them in memory at a time. */
    void forEach(ResourceType type, String namespace, Map<String, String> labels, Consumer<KubernetesObject> consumer);

    /** Returns what the transform keeps of each object that carries all of these labels. */
    default List<KubernetesObject> list(
            ResourceType type,
            String namespace,
            Map<String, String> labels,
            UnaryOperator<KubernetesObject> transform) {
        var found = new ArrayList<KubernetesObject>();
        forEach(type, namespace, labels, object -> found.add(transform.apply(object)));
        return found;
    }

    /** Returns whether objects of this type live in namespaces, or nothing if the cluster does not serve the type. */
    Optional<Boolean> isNamespaced(ResourceType type);

    boolean allowsVolumeExpansion(String storageClass);

    /**
     * Returns a writer that touches only the owner's objects. Its results can be read from the {@link ClusterCache} at once.
     *
     * @param guard runs right before each write, and throws to forbid it
     */
    ClusterWriter writer(ResourceOwner owner, Runnable guard);
}
