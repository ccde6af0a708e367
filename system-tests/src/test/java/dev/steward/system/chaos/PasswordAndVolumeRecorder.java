package dev.steward.system.chaos;

import dev.steward.kubernetes.JujuAgentConfigSecret;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Watches the cluster, and records what may be gone by the end of a run: passwords, and the claim of each volume. */
final class PasswordAndVolumeRecorder implements AutoCloseable {
    static final String FOREIGN_NAMESPACE = "colleagues";

    final Set<String> passwords = ConcurrentHashMap.newKeySet();
    final Map<String, ObjectReference> claimsByVolume = new ConcurrentHashMap<>();
    final Namespace foreignNamespace;

    private final List<SharedIndexInformer<?>> informers;

    PasswordAndVolumeRecorder(KubernetesClient kubernetes) {
        foreignNamespace = kubernetes
                .resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(FOREIGN_NAMESPACE)
                        .endMetadata()
                        .build())
                .create();
        informers = List.of(
                kubernetes
                        .secrets()
                        .inAnyNamespace()
                        .inform(onEveryEvent((Secret secret) ->
                                JujuAgentConfigSecret.password(secret).ifPresent(passwords::add))),
                kubernetes
                        .persistentVolumes()
                        .inform(onEveryEvent((PersistentVolume volume) -> claimsByVolume.put(
                                volume.getMetadata().getName(), volume.getSpec().getClaimRef()))));
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::close);
    }

    private static <T> ResourceEventHandler<T> onEveryEvent(Consumer<T> handler) {
        return new ResourceEventHandler<>() {
            @Override
            public void onAdd(T object) {
                handler.accept(object);
            }

            @Override
            public void onUpdate(T before, T object) {
                handler.accept(object);
            }

            @Override
            public void onDelete(T object, boolean missed) {
                handler.accept(object);
            }
        };
    }
}
