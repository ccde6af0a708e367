package dev.steward.provisioner.kinds;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Optional;

/** A CronJob is ready once it exists. The Jobs that it starts are not awaited. */
final class CronJobKindHandler extends KindHandler {
    CronJobKindHandler() {
        super(new ResourceType("batch/v1", "CronJob"), ApplyOrder.WORKLOAD);
    }

    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        KubernetesObject update = PodTemplate.forUpdate(desired, live, "spec", "jobTemplate", "spec", "template");
        return SuspensionSwitch.resetting(update, live, false, "spec", "suspend");
    }

    @Override
    public ResourceMatcher matcher() {
        return new ResourceMatcher(this::asBeforeSuspension, List.of());
    }

    @Override
    public Optional<SuspensionSwitch> suspensionSwitch() {
        return Optional.of(SuspensionSwitch.SUSPEND);
    }

    @Override
    public Optional<ResourceType> dependentType() {
        return Optional.of(ResourceType.JOB);
    }

    /** A Job may start just as its CronJob is suspended. Only the status then wakes the application. */
    @Override
    public KubernetesObject cached(KubernetesObject live) {
        return SuspensionSwitch.isMarked(live) ? live : live.without("status");
    }
}
