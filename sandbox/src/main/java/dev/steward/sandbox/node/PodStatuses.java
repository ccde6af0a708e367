package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodIP;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;

/** The statuses that a scheduler and a kubelet would give a pod. Those of a waiting pod do not vary with time. */
final class PodStatuses {
    private PodStatuses() {}

    static PodStatus unschedulable(Pod pod, String message) {
        return new PodStatusBuilder(pod.getStatus())
                .withConditions(new PodConditionBuilder()
                        .withType("PodScheduled")
                        .withStatus("False")
                        .withReason("Unschedulable")
                        .withMessage(message)
                        .withLastTransitionTime(pod.getMetadata().getCreationTimestamp())
                        .build())
                .build();
    }

    static PodStatus waiting(Pod pod, String reason, String message) {
        ContainerState waiting =
                new ContainerStateBuilder().withNewWaiting(message, reason).build();
        return new PodStatusBuilder(pod.getStatus())
                .withConditions(conditions(false, pod.getMetadata().getCreationTimestamp()))
                .withContainerStatuses(pod.getSpec().getContainers().stream()
                        .map(container -> status(container, waiting, false))
                        .toList())
                .build();
    }

    static PodStatus running(Pod pod, String address, Instant time) {
        String now = time.truncatedTo(ChronoUnit.SECONDS).toString();
        ContainerState running = new ContainerStateBuilder().withNewRunning(now).build();
        ContainerState completed = new ContainerStateBuilder()
                .withNewTerminated()
                .withExitCode(0)
                .withReason("Completed")
                .withStartedAt(now)
                .withFinishedAt(now)
                .endTerminated()
                .build();
        return new PodStatusBuilder(pod.getStatus())
                .withPhase("Running")
                .withStartTime(now)
                .withHostIP(SimulatedNode.ADDRESS)
                .withPodIP(address)
                .withPodIPs(new PodIP(address))
                .withConditions(conditions(true, now))
                .withInitContainerStatuses(pod.getSpec().getInitContainers().stream()
                        .map(init -> status(init, "Always".equals(init.getRestartPolicy()) ? running : completed, true))
                        .toList())
                .withContainerStatuses(pod.getSpec().getContainers().stream()
                        .map(container -> status(container, running, true))
                        .toList())
                .build();
    }

    private static List<PodCondition> conditions(boolean ready, String since) {
        return Stream.of("PodScheduled", "Initialized", "ContainersReady", "Ready")
                .map(type -> new PodConditionBuilder()
                        .withType(type)
                        .withStatus(ready || !type.endsWith("Ready") ? "True" : "False")
                        .withLastTransitionTime(since)
                        .build())
                .toList();
    }

    private static ContainerStatus status(Container container, ContainerState state, boolean ready) {
        return new ContainerStatusBuilder()
                .withName(container.getName())
                .withImage(container.getImage())
                .withImageID("")
                .withRestartCount(0)
                .withState(state)
                .withStarted(state.getRunning() != null)
                .withReady(ready)
                .build();
    }
}
