package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a pod's claims, Secrets, ConfigMaps and images exist. Image pull secrets are not checked, because a
 * real kubelet also carries on without them.
 */
record PodPrerequisites(Store<PersistentVolumeClaim> claims, Store<Secret> secrets, Store<ConfigMap> configMaps) {
    Optional<String> unboundClaim(Pod pod) {
        return pod.getSpec().getVolumes().stream()
                .map(Volume::getPersistentVolumeClaim)
                .filter(Objects::nonNull)
                .map(source -> source.getClaimName())
                .filter(name -> !isUsable(claims.getByKey(key(pod, name))))
                .map(name -> "persistentvolumeclaim \"" + name + "\" is not bound")
                .findFirst();
    }

    /** Returns why one of the pod's volumes cannot be mounted, if one cannot. */
    Optional<String> failedMount(Pod pod) {
        return firstProblem(pod, PodConfigReference.inVolumes(pod));
    }

    /**
     * Returns why the container cannot start, if it cannot. Every image exists, unless its registry is in the
     * reserved domain {@code .invalid}.
     */
    Optional<ContainerStateWaiting> failedStart(Pod pod, Container container) {
        if (container.getImage().contains(".invalid/")) {
            return Optional.of(
                    new ContainerStateWaiting("image \"" + container.getImage() + "\" not found", "ErrImagePull"));
        }
        return firstProblem(pod, PodConfigReference.inEnvironment(container))
                .or(() -> SimulatedExitCode.problem(pod))
                .map(problem -> new ContainerStateWaiting(problem, "CreateContainerConfigError"));
    }

    private Optional<String> firstProblem(Pod pod, Stream<PodConfigReference> references) {
        return references
                .filter(PodConfigReference::isRequired)
                .flatMap(reference -> problem(pod, reference).stream())
                .findFirst();
    }

    private Optional<String> problem(Pod pod, PodConfigReference reference) {
        String subject = reference.kind().name().toLowerCase(Locale.ROOT) + " \"" + reference.name() + "\"";
        Optional<Set<String>> present = keysOf(reference.kind(), key(pod, reference.name()));
        if (present.isEmpty()) {
            return Optional.of(subject + " not found");
        }
        return reference.keys().stream()
                .filter(key -> !present.get().contains(key))
                .map(key -> subject + " has no key " + key)
                .findFirst();
    }

    private Optional<Set<String>> keysOf(PodConfigReference.Kind kind, String storeKey) {
        return switch (kind) {
            case SECRET ->
                Optional.ofNullable(secrets.getByKey(storeKey))
                        .map(secret -> secret.getData().keySet());
            case CONFIGMAP -> Optional.ofNullable(configMaps.getByKey(storeKey)).map(PodPrerequisites::keysOf);
        };
    }

    private static Set<String> keysOf(ConfigMap configMap) {
        Set<String> keys = new HashSet<>(configMap.getData().keySet());
        keys.addAll(configMap.getBinaryData().keySet());
        return keys;
    }

    private static boolean isUsable(@Nullable PersistentVolumeClaim claim) {
        return claim != null
                && !claim.isMarkedForDeletion()
                && "Bound".equals(claim.getStatus().getPhase());
    }

    private static String key(Pod pod, String name) {
        return pod.getMetadata().getNamespace() + "/" + name;
    }
}
