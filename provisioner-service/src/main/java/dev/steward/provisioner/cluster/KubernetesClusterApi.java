package dev.steward.provisioner.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ResourceCache;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import io.fabric8.kubernetes.api.model.storage.StorageClass;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

@Component
record KubernetesClusterApi(ClusterClient client, ResourceCache cache) implements ClusterApi {
    @Override
    public Optional<KubernetesObject> get(ResourceType type, String namespace, String name) {
        return client.get(type, namespace, name);
    }

    @Override
    public void forEach(
            ResourceType type, String namespace, Map<String, String> labels, Consumer<KubernetesObject> consumer) {
        client.forEach(type, namespace, labels, consumer);
    }

    @Override
    public Optional<Boolean> isNamespaced(ResourceType type) {
        return client.discovery().isNamespaced(type);
    }

    @Override
    public boolean allowsVolumeExpansion(String storageClass) {
        return client.get(StorageClass.class, storageClass)
                .map(StorageClass::getAllowVolumeExpansion)
                .orElse(false);
    }

    @Override
    public ClusterWriter writer(ResourceOwner owner, Runnable guard) {
        return new GuardedClusterWriter(cache.writer(owner, guard));
    }
}
