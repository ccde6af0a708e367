package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import java.util.List;

/** A policy is written before the pods that it protects. */
final class NetworkPolicyKindHandler extends GuardRailKindHandler {
    NetworkPolicyKindHandler() {
        super(new ResourceType("networking.k8s.io/v1", "NetworkPolicy"), ApplyOrder.NETWORK);
    }

    /** The default of {@code policyTypes} depends on {@code egress}, and the server would keep the one that it filled in before. */
    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        boolean hasEgress = desired.at("spec").has("egress");
        return desired.at("spec").has("policyTypes")
                        || hasEgress == live.at("spec").has("egress")
                ? desired
                : desired.with(hasEgress ? List.of("Ingress", "Egress") : List.of("Ingress"), "spec", "policyTypes");
    }
}
