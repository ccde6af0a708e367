package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.undertaker.model.rules.ClusterObservation;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Implements the undertaker's access to Kubernetes with the API server and the watch cache. */
@Component
class KubernetesModelCluster implements ModelCluster {
    private final ClusterClient kubernetes;
    private final ClusterScopedCache cache;

    KubernetesModelCluster(ClusterClient kubernetes, ClusterScopedCache cache) {
        this.kubernetes = kubernetes;
        this.cache = cache;
    }

    @Override
    public ClusterObservation.Cached cachedNamespace(ModelUuid model) {
        if (!cache.isCurrent()) {
            return ClusterObservation.Cached.INCONCLUSIVE;
        }
        List<KubernetesObject> namespaces = cache.namespaces(model);
        if (namespaces.isEmpty()) {
            return ClusterObservation.Cached.NO_NAMESPACE;
        }
        return namespaces.stream().anyMatch(KubernetesObject::isTerminating)
                ? ClusterObservation.Cached.INCONCLUSIVE
                : ClusterObservation.Cached.ACTIVE_NAMESPACE;
    }

    @Override
    public Optional<Snapshot> read(ModelUuid model, ClusterReadRequest request) throws InterruptedException {
        try {
            return KubernetesModelSnapshot.read(kubernetes, cache, model, request);
        } catch (ClusterException e) {
            throw ClusterCallException.of(e);
        }
    }
}
