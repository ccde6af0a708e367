package dev.steward.system.model;

import static java.util.stream.Collectors.toMap;

import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * What a model must still have after it has been retired and restored.
 *
 * @param claims the UID and the volume of each claim, by name
 * @param secrets the UID and the data of each Secret, by name
 * @param replicas the replicas of each StatefulSet, by name
 */
record ModelContents(
        Map<String, List<Object>> claims,
        Map<String, List<Object>> secrets,
        Map<String, Integer> replicas,
        List<String> readyPods) {
    static ModelContents read(ModelKubernetesObjectReader view) {
        return new ModelContents(
                byName(
                        view.all(PersistentVolumeClaim.class),
                        claim -> List.of(
                                claim.getMetadata().getUid(),
                                String.valueOf(claim.getSpec().getVolumeName()))),
                byName(
                        view.all(Secret.class),
                        secret -> List.of(secret.getMetadata().getUid(), secret.getData())),
                byName(view.all(StatefulSet.class), set -> set.getSpec().getReplicas()),
                view.all(Pod.class).stream()
                        .filter(pod -> Readiness.isPodReady(pod) && !pod.isMarkedForDeletion())
                        .map(pod -> pod.getMetadata().getName())
                        .toList());
    }

    private static <T extends HasMetadata, V> Map<String, V> byName(List<T> objects, Function<T, V> value) {
        return objects.stream().collect(toMap(object -> object.getMetadata().getName(), value));
    }
}
