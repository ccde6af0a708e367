package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;

final class HorizontalPodAutoscalerKindHandler extends KindHandler {
    private static final ResourceType TYPE = new ResourceType("autoscaling/v2", "HorizontalPodAutoscaler");

    HorizontalPodAutoscalerKindHandler() {
        super(TYPE, ApplyOrder.OTHER);
    }

    @Override
    public KubernetesObject cached(KubernetesObject live) {
        return live.without("status");
    }
}
