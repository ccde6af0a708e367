package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.undertaker.model.rules.ObservedModel;
import java.util.List;
import java.util.Map;

/** The ResourceQuota that allows a namespace no claims. The claims that exist stay, and no new one is admitted. */
final class ZeroPvcResourceQuota {
    private static final ResourceType QUOTA = new ResourceType("v1", "ResourceQuota");
    private static final String CLAIMS = "persistentvolumeclaims";

    private ZeroPvcResourceQuota() {}

    /**
     * Returns the quota, owned by the namespace. If the create lands late, in a later namespace of the same name,
     * Kubernetes deletes the quota because its owner is missing.
     */
    static KubernetesObject manifest(ModelUuid model, KubernetesObject namespace) {
        var owner = Map.of("apiVersion", "v1", "kind", "Namespace", "name", namespace.name(), "uid", namespace.uid());
        return QUOTA.named(ObservedModel.ClaimQuota.NAME)
                .withAll(
                        Map.of(
                                "namespace",
                                namespace.name(),
                                "labels",
                                StewardLabels.of(model),
                                "ownerReferences",
                                List.of(owner)),
                        "metadata")
                .with("0", "spec", "hard", CLAIMS);
    }

    /**
     * Reads the quota's state. The API server enforces a quota's status, which a controller fills in a moment after the
     * create. The quota of an earlier model of the same name does not count, because it is about to go.
     */
    static ObservedModel.ClaimQuota read(ClusterClient kubernetes, ModelUuid model, KubernetesObject namespace) {
        return kubernetes
                .get(QUOTA, namespace.name(), ObservedModel.ClaimQuota.NAME)
                .map(quota -> ResourceOwner.of(model).owns(quota)
                                && quota.at("status", "hard").is("0", CLAIMS)
                        ? ObservedModel.ClaimQuota.ENFORCED
                        : ObservedModel.ClaimQuota.PENDING)
                .orElse(ObservedModel.ClaimQuota.MISSING);
    }
}
