package dev.steward.undertaker.cluster;

import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.Labels;
import dev.steward.undertaker.model.Sighting;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.ResourceQuotaBuilder;
import io.fabric8.kubernetes.api.model.ResourceQuotaSpecBuilder;

/** A quota of no claims. Those that exist stay, and no new one is admitted. */
final class ClaimFence {
    private static final String CLAIMS = "persistentvolumeclaims";

    private ClaimFence() {}

    /** If the create lands late, in a later namespace of this name, Kubernetes deletes the quota for want of its owner. */
    static ResourceQuota manifest(ModelUuid model, Namespace namespace) {
        return new ResourceQuotaBuilder()
                .withMetadata(new ObjectMetaBuilder()
                        .withName(Sighting.Fence.NAME)
                        .withNamespace(namespace.getMetadata().getName())
                        .addNewOwnerReference()
                        .withApiVersion("v1")
                        .withKind("Namespace")
                        .withName(namespace.getMetadata().getName())
                        .withUid(namespace.getMetadata().getUid())
                        .endOwnerReference()
                        .withLabels(Labels.of(model))
                        .build())
                .withSpec(new ResourceQuotaSpecBuilder()
                        .addToHard(CLAIMS, new Quantity("0"))
                        .build())
                .build();
    }

    /** The server enforces a quota's status, which a controller fills in a moment after the quota is made. */
    static Sighting.Fence read(ClusterClient kubernetes, ModelName namespace) {
        return kubernetes
                .get(ResourceQuota.class, namespace, Sighting.Fence.NAME)
                .map(quota -> quota.getStatus() != null
                                && new Quantity("0")
                                        .equals(quota.getStatus().getHard().get(CLAIMS))
                        ? Sighting.Fence.ENFORCED
                        : Sighting.Fence.PENDING)
                .orElse(Sighting.Fence.MISSING);
    }
}
