package dev.steward.provisioner.kinds;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A DaemonSet is ready when its pods run on all of its nodes. The kind is not allowed by default. */
final class DaemonSetKindHandler extends WorkloadKindHandler {
    DaemonSetKindHandler() {
        super(new ResourceType("apps/v1", "DaemonSet"));
    }

    /** The server sets this annotation, so one that came with an exported manifest would never hold. */
    @Override
    public KubernetesObject render(KubernetesObject stated) {
        return stated.without("metadata", "annotations", "deprecated.daemonset.template.generation");
    }

    @Override
    Optional<Condition> unfinishedRollout(KubernetesObject live) {
        JsonView status = live.at("status");
        return awaitPods(
                status.number(0, "desiredNumberScheduled"),
                status.number(0, "updatedNumberScheduled"),
                status.number(0, "numberAvailable"),
                status.number(0, "currentNumberScheduled"));
    }

    @Override
    public ResourceMatcher matcher() {
        return new ResourceMatcher(this::asBeforeSuspension, List.of());
    }

    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        return SuspensionSwitch.resetting(
                super.forUpdate(desired, live), live, Map.of(), "spec", "template", "spec", "nodeSelector");
    }

    @Override
    public Optional<SuspensionSwitch> suspensionSwitch() {
        return Optional.of(SuspensionSwitch.NODE_SELECTOR);
    }

    @Override
    public boolean hasStopped(KubernetesObject live) {
        return isObserved(live) && live.at("status").number(0, "desiredNumberScheduled") == 0;
    }
}
