package dev.steward.sandbox.node;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvFromSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSource;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A ConfigMap or a Secret that a pod names, with the keys that it reads by name. */
record PodConfigReference(
        Kind kind, String name, List<String> keys, @Nullable Boolean optional) {
    enum Kind {
        CONFIGMAP,
        SECRET
    }

    boolean isRequired() {
        return !Boolean.TRUE.equals(optional);
    }

    static Stream<PodConfigReference> inEnvironment(Container container) {
        List<EnvVarSource> variables =
                present(container.getEnv(), EnvVar::getValueFrom).toList();
        return Stream.of(
                        present(variables, EnvVarSource::getConfigMapKeyRef)
                                .map(ref -> configMap(ref.getName(), List.of(ref.getKey()), ref.getOptional())),
                        present(variables, EnvVarSource::getSecretKeyRef)
                                .map(ref -> secret(ref.getName(), List.of(ref.getKey()), ref.getOptional())),
                        present(container.getEnvFrom(), EnvFromSource::getConfigMapRef)
                                .map(ref -> configMap(ref.getName(), List.of(), ref.getOptional())),
                        present(container.getEnvFrom(), EnvFromSource::getSecretRef)
                                .map(ref -> secret(ref.getName(), List.of(), ref.getOptional())))
                .flatMap(Function.identity());
    }

    static Stream<PodConfigReference> inVolumes(Pod pod) {
        List<Volume> volumes = pod.getSpec().getVolumes();
        List<VolumeProjection> projections = present(volumes, Volume::getProjected)
                .flatMap(projected -> projected.getSources().stream())
                .toList();
        return Stream.of(
                        present(volumes, Volume::getConfigMap)
                                .map(ref -> configMap(ref.getName(), keys(ref.getItems()), ref.getOptional())),
                        present(volumes, Volume::getSecret)
                                .map(ref -> secret(ref.getSecretName(), keys(ref.getItems()), ref.getOptional())),
                        present(projections, VolumeProjection::getConfigMap)
                                .map(ref -> configMap(ref.getName(), keys(ref.getItems()), ref.getOptional())),
                        present(projections, VolumeProjection::getSecret)
                                .map(ref -> secret(ref.getName(), keys(ref.getItems()), ref.getOptional())))
                .flatMap(Function.identity());
    }

    private static PodConfigReference configMap(String name, List<String> keys, @Nullable Boolean optional) {
        return new PodConfigReference(Kind.CONFIGMAP, name, keys, optional);
    }

    private static PodConfigReference secret(String name, List<String> keys, @Nullable Boolean optional) {
        return new PodConfigReference(Kind.SECRET, name, keys, optional);
    }

    private static List<String> keys(List<KeyToPath> items) {
        return items.stream().map(KeyToPath::getKey).toList();
    }

    private static <T, F> Stream<F> present(List<T> items, Function<T, F> field) {
        return items.stream().map(field).filter(Objects::nonNull);
    }
}
