package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.BindingBuilder;
import io.fabric8.kubernetes.api.model.DeleteOptionsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Schedules, starts and ends pods. A running pod's status is left alone, so a test may make it fail. */
final class SimulatedPods {
    private final KubernetesClient client;
    private final Store<Pod> pods;
    private final PodNeeds needs;
    private int addressesIssued;

    SimulatedPods(KubernetesClient client, Store<Pod> pods, PodNeeds needs) {
        this.client = client;
        this.pods = pods;
        this.needs = needs;
    }

    Stream<Runnable> nextSteps() {
        List<Pod> all = pods.list();
        Set<String> taken = all.stream()
                .map(pod -> pod.getStatus().getPodIP())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        return all.stream().flatMap(pod -> nextStep(pod, taken).stream());
    }

    private Optional<Runnable> nextStep(Pod pod, Set<String> taken) {
        String node = pod.getSpec().getNodeName();
        if (node != null && !node.equals(SimulatedNode.NAME)) {
            return Optional.empty();
        }
        if (pod.isMarkedForDeletion()) {
            boolean onlyFinalizersLeft = Objects.equals(pod.getMetadata().getDeletionGracePeriodSeconds(), 0L);
            return onlyFinalizersLeft ? Optional.empty() : Optional.of(() -> finishDeleting(pod));
        }
        if (!"Pending".equals(pod.getStatus().getPhase())
                || !pod.getSpec().getSchedulingGates().isEmpty()) {
            return Optional.empty();
        }
        if (node == null) {
            Optional<String> unbound = needs.unboundClaim(pod);
            return unbound.isPresent()
                    ? report(pod, PodStatuses.unschedulable(pod, unbound.get()))
                    : Optional.of(() -> bind(pod));
        }
        return report(
                pod,
                PodNeeds.missingImage(pod)
                        .map(problem -> PodStatuses.waiting(pod, "ErrImagePull", problem))
                        .or(() -> needs.missingSecret(pod)
                                .map(problem -> PodStatuses.waiting(pod, "CreateContainerConfigError", problem)))
                        .orElseGet(() -> PodStatuses.running(pod, freeAddress(taken), Instant.now())));
    }

    private Optional<Runnable> report(Pod pod, PodStatus status) {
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

    private String freeAddress(Set<String> taken) {
        String address;
        do {
            int number = addressesIssued++;
            address = "10.244." + (number / 250 % 256) + "." + (number % 250 + 2);
        } while (taken.contains(address));
        return address;
    }

    private static String path(Pod pod) {
        return "/api/v1/namespaces/" + pod.getMetadata().getNamespace() + "/pods/"
                + pod.getMetadata().getName();
    }
}
