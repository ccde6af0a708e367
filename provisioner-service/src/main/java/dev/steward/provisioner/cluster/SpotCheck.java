package dev.steward.provisioner.cluster;

import dev.steward.events.value.ModelName;
import dev.steward.kubernetes.ClusterView;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Mirror;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The cache, but for the namespace and the StatefulSets, which come from the server. */
public record SpotCheck(Kubernetes server, Mirror cache) implements ClusterView {
    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> kind, String name) {
        return (kind == Namespace.class ? server : cache).get(kind, name);
    }

    @Override
    public <T extends HasMetadata> Optional<T> get(Class<T> kind, ModelName namespace, String name) {
        return (kind == StatefulSet.class ? server : cache).get(kind, namespace, name);
    }

    @Override
    public <T extends HasMetadata> List<T> list(Class<T> kind, ModelName namespace, Map<String, String> labels) {
        return cache.list(kind, namespace, labels);
    }
}
