package dev.steward.provisioner.kinds;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

final class DeploymentKindHandler extends WorkloadKindHandler {
    private static final Pattern QUOTED_NAME = Pattern.compile("(?i)replica ?set \"([^\"]+)\"");

    DeploymentKindHandler() {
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
                        .map(failure -> Condition.error(
                                Reason.PODS_REFUSED, failure.text("message").orElse("")))
                        .orElse(
                                live.at("spec").isTrue("paused")
                                        ? wait.withMessage(wait.message() + ", and the rollout is paused")
                                        : wait));
    }

    /** A failing pod of the old ReplicaSet stays until a new one is ready. The Progressing condition names the new set. */
    @Override
    public List<ObservedPod> currentPods(KubernetesObject live, List<ObservedPod> pods) {
        Optional<String> newest = live.condition("Progressing")
                .flatMap(progress -> progress.text("message"))
                .flatMap(message -> QUOTED_NAME.matcher(message).results().findFirst())
                .map(match -> match.group(1));
        return super.currentPods(live, pods).stream()
                .filter(pod ->
                        !pod.hasEnded() && newest.map(pod::isControlledBy).orElse(true))
                .toList();
    }

    /** The controller sets this annotation, so one that came with an exported manifest would be fought over. */
    @Override
    public KubernetesObject render(KubernetesObject stated) {
        return stated.without("metadata", "annotations", "deployment.kubernetes.io/revision");
    }

    @Override
    public ResourceMatcher matcher() {
        return ignoring(List.of("replicas"));
    }
}
