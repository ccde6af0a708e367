package dev.steward.provisioner.kinds;

import dev.steward.kubernetes.ResourceType;

/** A policy is written before the pods that it protects. */
final class NetworkPolicyKind extends ObjectKind {
    NetworkPolicyKind() {
        super(new ResourceType("networking.k8s.io/v1", "NetworkPolicy"), ApplyOrder.NETWORK);
    }
}
