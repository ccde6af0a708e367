package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;

final class HorizontalPodAutoscalerKind extends ObjectKind {
    private static final ResourceType TYPE = new ResourceType("autoscaling/v2", "HorizontalPodAutoscaler");

    HorizontalPodAutoscalerKind() {
        super(TYPE, ApplyOrder.OTHER);
    }

    @Override
    public KubernetesObject cached(KubernetesObject live) {
        return live.without("status");
    }
}
