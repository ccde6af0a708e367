package dev.steward.provisioner.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceCache;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * A copy of the watched objects. It lags behind what others write, but never behind what this replica has written.
 * {@link ResourceCache} gives the contract of each method.
 */
public interface ClusterCache {
    Optional<KubernetesObject> get(String namespace, ObjectRef object);

    Optional<KubernetesObject> getOutline(String namespace, ObjectRef object);

    List<KubernetesObject> indexed(String key);

    boolean watches(ObjectRef object);

    boolean isCurrent();

    void awaitCurrent(Collection<ObjectRef> objects) throws InterruptedException;
}
