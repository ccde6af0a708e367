package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.BindingBuilder;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Schedules, starts and ends pods. The status of a pod that keeps running is left alone, so a test may change it. */
final class SimulatedPods {
    private final KubernetesClient client;
    private final Store<Pod> pods;
    private final PodPrerequisites prerequisites;
    private final FailedMountRecorder mountEvents;
    private int addressesIssued;

    SimulatedPods(KubernetesClient client, Store<Pod> pods, PodPrerequisites prerequisites) {
        this.client = client;
        this.pods = pods;
        this.prerequisites = prerequisites;
        this.mountEvents = new FailedMountRecorder(client);
    }

    Stream<Runnable> nextSteps() {
        List<Pod> all = pods.list();
        mountEvents.retainOnly(all);
        Set<String> addressesInUse = all.stream()
                .map(pod -> pod.getStatus().getPodIP())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return all.stream().flatMap(pod -> nextStep(pod, addressesInUse).stream());
    }

    private Optional<Runnable> nextStep(Pod pod, Set<String> addressesInUse) {
        String node = pod.getSpec().getNodeName();
        if (node != null && !node.equals(SimulatedNode.NAME)) {
            return Optional.empty();
        }
        if (pod.isMarkedForDeletion()) {
            boolean onlyFinalizersLeft = Objects.equals(pod.getMetadata().getDeletionGracePeriodSeconds(), 0L);
            return onlyFinalizersLeft ? Optional.empty() : Optional.of(() -> finishDeleting(pod));
        }
        PodStatus status = pod.getStatus();
        return switch (status.getPhase()) {
            case "Pending" -> node == null ? schedule(pod) : start(pod, addressesInUse);
            case "Running" ->
                SimulatedExitCode.of(pod)
                        .flatMap(code -> updateStatus(
                                pod, SimulatedPodStatuses.exited(pod, status.getPodIP(), status.getStartTime(), code)));
            default -> Optional.empty();
        };
    }

    private Optional<Runnable> schedule(Pod pod) {
        if (!pod.getSpec().getSchedulingGates().isEmpty()) {
            return Optional.empty();
        }
        Optional<String> unbound = prerequisites.unboundClaim(pod);
        return unbound.isPresent()
                ? updateStatus(pod, SimulatedPodStatuses.unschedulable(pod, unbound.get()))
                : Optional.of(() -> bind(pod));
    }

    private Optional<Runnable> start(Pod pod, Set<String> addressesInUse) {
        Optional<String> failedMount = prerequisites.failedMount(pod);
        Function<Container, Optional<ContainerStateWaiting>> problems =
                container -> prerequisites.failedStart(pod, container);
        boolean blocked = failedMount.isPresent()
                || Stream.concat(pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream())
                        .map(problems)
                        .anyMatch(Optional::isPresent);
        if (blocked) {
            return updateStatus(pod, SimulatedPodStatuses.pending(pod, failedMount.isEmpty(), problems))
                    .or(() -> failedMount.flatMap(cause -> mountEvents.nextStep(pod, cause)));
        }
        String address = freeAddress(addressesInUse);
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        return updateStatus(
                pod,
                SimulatedExitCode.of(pod)
                        .map(code -> SimulatedPodStatuses.exited(pod, address, now, code))
                        .orElseGet(() -> SimulatedPodStatuses.running(pod, address, now)));
    }

    private Optional<Runnable> updateStatus(Pod pod, PodStatus status) {
        if (status.equals(pod.getStatus())) {
            return Optional.empty();
        }
        return Optional.of(() ->
                client.resource(new PodBuilder(pod).withStatus(status).build()).updateStatus());
    }

    private void bind(Pod pod) {
        client.raw(
                path(pod) + "/binding",
                "POST",
                new BindingBuilder()
                        .withNewMetadata()
                        .withName(pod.getMetadata().getName())
                        .withUid(pod.getMetadata().getUid())
                        .endMetadata()
                        .withNewTarget()
                        .withKind("Node")
                        .withName(SimulatedNode.NAME)
                        .endTarget()
                        .build());
    }

    private void finishDeleting(Pod pod) {
        client.raw(
                path(pod),
                "DELETE",
                new DeleteOptionsBuilder()
                        .withGracePeriodSeconds(0L)
                        .withNewPreconditions()
                        .withUid(pod.getMetadata().getUid())
                        .endPreconditions()
                        .build());
    }

    private String freeAddress(Set<String> addressesInUse) {
        String address;
        do {
            int number = addressesIssued++;
            address = "10.244." + (number / 250 % 256) + "." + (number % 250 + 2);
        } while (addressesInUse.contains(address));
        return address;
    }

    private static String path(Pod pod) {
        return "/api/v1/namespaces/" + pod.getMetadata().getNamespace() + "/pods/"
                + pod.getMetadata().getName();
    }
}
