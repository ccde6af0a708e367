package dev.steward.provisioner.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceCache;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

@Component
record InformerClusterCache(ResourceCache cache) implements ClusterCache {
    @Override
    public Optional<KubernetesObject> get(String namespace, ObjectRef object) {
        return cache.get(namespace, object);
    }

    @Override
    public Optional<KubernetesObject> getOutline(String namespace, ObjectRef object) {
        return cache.getOutline(namespace, object);
    }

    @Override
    public List<KubernetesObject> indexed(String key) {
        return cache.indexed(key);
    }

    @Override
    public boolean watches(ObjectRef object) {
        return cache.watches(object);
    }

    @Override
    public boolean isCurrent() {
        return cache.isCurrent();
    }

    @Override
    public void awaitCurrent(Collection<ObjectRef> objects) throws InterruptedException {
        cache.awaitCurrent(objects);
    }
}
