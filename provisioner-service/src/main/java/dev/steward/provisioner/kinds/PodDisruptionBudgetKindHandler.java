package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;

final class PodDisruptionBudgetKindHandler extends KindHandler {
    PodDisruptionBudgetKindHandler() {
        super(new ResourceType("policy/v1", "PodDisruptionBudget"), ApplyOrder.OTHER);
    }

    @Override
    public KubernetesObject cached(KubernetesObject live) {
        return live.without("status");
    }
}
