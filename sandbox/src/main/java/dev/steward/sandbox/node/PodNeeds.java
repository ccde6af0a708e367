package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what a pod still lacks, as a message for its status. */
record PodNeeds(Store<PersistentVolumeClaim> claims, Store<Secret> secrets) {
    private record Reference(
            String secret, @Nullable String key, @Nullable Boolean optional) {}

    Optional<String> unboundClaim(Pod pod) {
        return present(pod.getSpec().getVolumes().stream(), Volume::getPersistentVolumeClaim)
                .map(source -> source.getClaimName())
                .filter(name -> !isUsable(claims.getByKey(key(pod, name))))
                .map(name -> "persistentvolumeclaim \"" + name + "\" is not bound")
                .findFirst();
    }

    /** Every image exists, except on a registry under {@code .invalid}, the domain that is kept for names that do not. */
    static Optional<String> missingImage(Pod pod) {
        return pod.getSpec().getContainers().stream()
                .map(Container::getImage)
                .filter(image -> image.contains(".invalid/"))
                .map(image -> "image \"" + image + "\" not found")
                .findFirst();
    }

    /** Image pull secrets do not count: a kubelet, too, carries on without them. */
    Optional<String> missingSecret(Pod pod) {
        return references(pod)
                .filter(reference -> !Boolean.TRUE.equals(reference.optional()))
                .flatMap(reference -> problem(pod, reference).stream())
                .findFirst();
    }

    private Optional<String> problem(Pod pod, Reference reference) {
        Secret secret = secrets.getByKey(key(pod, reference.secret()));
        if (secret == null) {
            return Optional.of("secret \"" + reference.secret() + "\" not found");
        }
        return Optional.ofNullable(reference.key())
                .filter(key -> !secret.getData().containsKey(key))
                .map(key -> "secret \"" + reference.secret() + "\" has no key " + key);
    }

    private static Stream<Reference> references(Pod pod) {
        List<Container> containers = Stream.concat(
                        pod.getSpec().getInitContainers().stream(), pod.getSpec().getContainers().stream())
                .toList();
        Stream<EnvVarSource> variables =
                present(containers.stream().flatMap(container -> container.getEnv().stream()), EnvVar::getValueFrom);
        Stream<EnvFromSource> imports = containers.stream().flatMap(container -> container.getEnvFrom().stream());
        return Stream.of(
                        present(variables, EnvVarSource::getSecretKeyRef)
                                .map(ref -> new Reference(ref.getName(), ref.getKey(), ref.getOptional())),
                        present(imports, EnvFromSource::getSecretRef)
                                .map(ref -> new Reference(ref.getName(), null, ref.getOptional())),
                        present(pod.getSpec().getVolumes().stream(), Volume::getSecret)
                                .map(ref -> new Reference(ref.getSecretName(), null, ref.getOptional())))
                .flatMap(Function.identity());
    }

    private static boolean isUsable(@Nullable PersistentVolumeClaim claim) {
        return claim != null
                && !claim.isMarkedForDeletion()
                && "Bound".equals(claim.getStatus().getPhase());
    }

    private static String key(Pod pod, String name) {
        return pod.getMetadata().getNamespace() + "/" + name;
    }

    private static <T, F> Stream<F> present(Stream<T> items, Function<T, F> field) {
        return items.map(field).filter(Objects::nonNull);
    }
}
