package dev.steward.provisioner.kinds;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Optional;

final class DeploymentKind extends WorkloadKind {
    DeploymentKind() {
        super(new ResourceType("apps/v1", "Deployment"));
    }

    @Override
    Optional<Condition> unfinishedRollout(KubernetesObject live) {
        JsonView status = live.at("status");
        return awaitPods(
                        replicas(live),
                        status.number(0, "updatedReplicas"),
                        status.number(0, "availableReplicas"),
                        status.number(0, "replicas"))
                .map(wait -> live.condition("ReplicaFailure")
                        .filter(failure -> failure.isTrue("status"))
                        .map(failure -> Reason.PODS_REFUSED.because(
                                failure.text("message").orElse("")))
                        .orElse(
                                live.at("spec").isTrue("paused")
                                        ? wait.withMessage(wait.message() + ", and the rollout is paused")
                                        : wait));
    }

    @Override
    public ResourceMatcher matcher() {
        return ignoring(List.of("replicas"));
    }
}
