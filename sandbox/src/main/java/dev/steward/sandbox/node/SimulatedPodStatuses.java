package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateBuilder;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.ContainerStatusBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodCondition;
import io.fabric8.kubernetes.api.model.PodConditionBuilder;
import io.fabric8.kubernetes.api.model.PodIP;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.PodStatusBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Builds the statuses that a scheduler and a kubelet would give a pod. The same arguments always give the same
 * status.
 */
final class SimulatedPodStatuses {
    private SimulatedPodStatuses() {}

    static PodStatus unschedulable(Pod pod, String message) {
        return new PodStatusBuilder(pod.getStatus())
                .withConditions(new PodConditionBuilder(condition("PodScheduled", false, created(pod)))
                        .withReason("Unschedulable")
                        .withMessage(message)
                        .build())
                .build();
    }

    /**
     * Returns the status of a pod that has not started. A container that cannot start says why, and each container
     * waits for the init containers before it. If a volume cannot be mounted, all containers wait and none says why.
     */
    static PodStatus pending(Pod pod, boolean mounted, Function<Container, Optional<ContainerStateWaiting>> problems) {
        List<Container> inits = pod.getSpec().getInitContainers();
        List<ContainerStatus> initStatuses = new ArrayList<>();
        boolean blocked = !mounted;
        for (Container init : inits) {
            Optional<ContainerStateWaiting> problem = blocked ? Optional.of(starting(true)) : problems.apply(init);
            blocked = problem.isPresent();
            initStatuses.add(problem.map(why -> waiting(init, why)).orElseGet(() -> initialized(init, created(pod))));
        }
        boolean initializing = blocked && !inits.isEmpty();
        List<ContainerStatus> statuses = new ArrayList<>();
        for (Container container : pod.getSpec().getContainers()) {
            Optional<ContainerStateWaiting> problem = blocked ? Optional.empty() : problems.apply(container);
            statuses.add(waiting(container, problem.orElse(starting(initializing))));
        }
        return new PodStatusBuilder(pod.getStatus())
                .withConditions(conditions(!initializing, false, created(pod)))
                .withInitContainerStatuses(initStatuses)
                .withContainerStatuses(statuses)
                .build();
    }

    static PodStatus running(Pod pod, String address, String since) {
        return started(pod, address, since, true, container -> status(container, runningSince(since), true))
                .build();
    }

    /**
     * Returns the status of a pod whose containers have exited. Depending on its restart policy, it has ended or is
     * in a crash loop.
     */
    static PodStatus exited(Pod pod, String address, String since, int code) {
        String policy = pod.getSpec().getRestartPolicy();
        ContainerState terminated = terminated(code, since);
        if (policy.equals("Always") || (policy.equals("OnFailure") && code != 0)) {
            return started(pod, address, since, false, container -> crashLooping(container, terminated))
                    .build();
        }
        return started(pod, address, since, false, container -> status(container, terminated, false))
                .withPhase(code == 0 ? "Succeeded" : "Failed")
                .withInitContainerStatuses(pod.getSpec().getInitContainers().stream()
                        .map(init -> status(init, terminated(0, since), true))
                        .toList())
                .build();
    }

    private static PodStatusBuilder started(
            Pod pod, String address, String since, boolean ready, Function<Container, ContainerStatus> statusOf) {
        return new PodStatusBuilder(pod.getStatus())
                .withPhase("Running")
                .withStartTime(since)
                .withHostIP(SimulatedNode.ADDRESS)
                .withPodIP(address)
                .withPodIPs(new PodIP(address))
                .withConditions(conditions(true, ready, since))
                .withInitContainerStatuses(pod.getSpec().getInitContainers().stream()
                        .map(init -> initialized(init, since))
                        .toList())
                .withContainerStatuses(
                        pod.getSpec().getContainers().stream().map(statusOf).toList());
    }

    private static List<PodCondition> conditions(boolean initialized, boolean ready, String since) {
        return List.of(
                condition("PodScheduled", true, since),
                condition("Initialized", initialized, since),
                condition("ContainersReady", ready, since),
                condition("Ready", ready, since));
    }

    private static PodCondition condition(String type, boolean holds, String since) {
        return new PodConditionBuilder()
                .withType(type)
                .withStatus(holds ? "True" : "False")
                .withLastTransitionTime(since)
                .build();
    }

    /** Returns the status of an init container that has completed, or of a sidecar, which keeps running. */
    private static ContainerStatus initialized(Container init, String since) {
        return status(
                init, "Always".equals(init.getRestartPolicy()) ? runningSince(since) : terminated(0, since), true);
    }

    private static ContainerStatus crashLooping(Container container, ContainerState last) {
        var backOff = new ContainerStateWaiting(
                "back-off restarting failed container " + container.getName(), "CrashLoopBackOff");
        return new ContainerStatusBuilder(waiting(container, backOff))
                .withLastState(last)
                .withRestartCount(1)
                .build();
    }

    private static ContainerStatus waiting(Container container, ContainerStateWaiting why) {
        return status(container, new ContainerStateBuilder().withWaiting(why).build(), false);
    }

    private static ContainerStateWaiting starting(boolean initializing) {
        return new ContainerStateWaiting(null, initializing ? "PodInitializing" : "ContainerCreating");
    }

    private static ContainerState runningSince(String time) {
        return new ContainerStateBuilder().withNewRunning(time).build();
    }

    private static ContainerState terminated(int code, String time) {
        return new ContainerStateBuilder()
                .withNewTerminated()
                .withExitCode(code)
                .withReason(code == 0 ? "Completed" : "Error")
                .withStartedAt(time)
                .withFinishedAt(time)
                .endTerminated()
                .build();
    }

    /**
     * Sets an empty last state. The API server returns one where none was set, and the status is compared with what
     * it returns.
     */
    private static ContainerStatus status(Container container, ContainerState state, boolean ready) {
        return new ContainerStatusBuilder()
                .withName(container.getName())
                .withImage(container.getImage())
                .withImageID("")
                .withRestartCount(0)
                .withState(state)
                .withLastState(new ContainerState())
                .withStarted(state.getRunning() != null)
                .withReady(ready)
                .build();
    }

    private static String created(Pod pod) {
        return pod.getMetadata().getCreationTimestamp();
    }
}
