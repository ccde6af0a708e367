package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Owner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.undertaker.model.Sighting;
import java.util.List;
import java.util.Map;

/** A quota of no claims. Those that exist stay, and no new one is admitted. */
final class ClaimFence {
    private static final ResourceType QUOTA = new ResourceType("v1", "ResourceQuota");
    private static final String CLAIMS = "persistentvolumeclaims";

    private ClaimFence() {}

    /** If the create lands late, in a later namespace of this name, Kubernetes deletes the quota for want of its owner. */
    static KubernetesObject manifest(ModelUuid model, KubernetesObject namespace) {
        var owner = Map.of("apiVersion", "v1", "kind", "Namespace", "name", namespace.name(), "uid", namespace.uid());
        return QUOTA.named(Sighting.Fence.NAME)
                .withAll(
                        Map.of(
                                "namespace",
                                namespace.name(),
                                "labels",
                                Labels.of(model),
                                "ownerReferences",
                                List.of(owner)),
                        "metadata")
                .with("0", "spec", "hard", CLAIMS);
    }

    /**
     * The server enforces a quota's status, which a controller fills in a moment after the quota is made. The quota of an
     * earlier model of this name does not count, since it is about to go.
     */
    static Sighting.Fence read(ClusterClient kubernetes, ModelUuid model, KubernetesObject namespace) {
        return kubernetes
                .get(QUOTA, namespace.name(), Sighting.Fence.NAME)
                .map(quota -> Owner.of(model).owns(quota)
                                && quota.at("status", "hard").is("0", CLAIMS)
                        ? Sighting.Fence.ENFORCED
                        : Sighting.Fence.PENDING)
                .orElse(Sighting.Fence.MISSING);
    }
}
