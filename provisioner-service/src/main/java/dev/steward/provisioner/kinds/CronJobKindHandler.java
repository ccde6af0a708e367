package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;

/** A CronJob is ready once it exists. The Jobs that it starts are not awaited. */
final class CronJobKindHandler extends KindHandler {
    CronJobKindHandler() {
        super(new ResourceType("batch/v1", "CronJob"), ApplyOrder.WORKLOAD);
    }

    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        return PodTemplate.forUpdate(desired, live, "spec", "jobTemplate", "spec", "template");
    }

    @Override
    public KubernetesObject cached(KubernetesObject live) {
        return live.without("status");
    }
}
