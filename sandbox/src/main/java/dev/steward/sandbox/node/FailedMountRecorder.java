package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Creates an Event that says why a volume cannot be mounted, once for each pod and cause. A real kubelet also
 * reports this only in an Event.
 */
final class FailedMountRecorder {
    private record Failure(String podUid, String cause) {}

    private final KubernetesClient client;
    private final Set<Failure> recorded = ConcurrentHashMap.newKeySet();

    FailedMountRecorder(KubernetesClient client) {
        this.client = client;
    }

    Optional<Runnable> nextStep(Pod pod, String cause) {
        var failure = new Failure(pod.getMetadata().getUid(), cause);
        return recorded.contains(failure) ? Optional.empty() : Optional.of(() -> record(pod, failure));
    }

    void retainOnly(List<Pod> pods) {
        if (!recorded.isEmpty()) {
            Set<String> uids =
                    pods.stream().map(pod -> pod.getMetadata().getUid()).collect(Collectors.toSet());
            recorded.removeIf(failure -> !uids.contains(failure.podUid()));
        }
    }

    private void record(Pod pod, Failure failure) {
        String now = Instant.now().toString();
        client.resource(new EventBuilder()
                        .withNewMetadata()
                        .withNamespace(pod.getMetadata().getNamespace())
                        .withGenerateName("failed-mount-")
                        .endMetadata()
                        .withNewInvolvedObject()
                        .withApiVersion(pod.getApiVersion())
                        .withKind(pod.getKind())
                        .withNamespace(pod.getMetadata().getNamespace())
                        .withName(pod.getMetadata().getName())
                        .withUid(failure.podUid())
                        .endInvolvedObject()
                        .withNewSource("kubelet", SimulatedNode.NAME)
                        .withType("Warning")
                        .withReason("FailedMount")
                        .withMessage("MountVolume.SetUp failed: " + failure.cause())
                        .withCount(1)
                        .withFirstTimestamp(now)
                        .withLastTimestamp(now)
                        .build())
                .create();
        recorded.add(failure);
    }
}
