package dev.steward.system;

import dev.steward.kubernetes.AgentSecret;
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
final class ChaosWitness implements AutoCloseable {
    static final String COLLEAGUES = "colleagues";

    final Set<String> passwords = ConcurrentHashMap.newKeySet();
    final Map<String, ObjectReference> claimsByVolume = new ConcurrentHashMap<>();
    final Namespace colleagues;

    private final List<SharedIndexInformer<?>> informers;

    ChaosWitness(KubernetesClient kubernetes) {
        colleagues = kubernetes
                .resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(COLLEAGUES)
                        .endMetadata()
                        .build())
                .create();
        informers = List.of(
                kubernetes
                        .secrets()
                        .inAnyNamespace()
                        .inform(noting(
                                (Secret secret) -> AgentSecret.password(secret).ifPresent(passwords::add))),
                kubernetes
                        .persistentVolumes()
                        .inform(noting((PersistentVolume volume) -> claimsByVolume.put(
                                volume.getMetadata().getName(), volume.getSpec().getClaimRef()))));
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::close);
    }

    private static <T> ResourceEventHandler<T> noting(Consumer<T> note) {
        return new ResourceEventHandler<>() {
            @Override
            public void onAdd(T object) {
                note.accept(object);
            }

            @Override
            public void onUpdate(T before, T object) {
                note.accept(object);
            }

            @Override
            public void onDelete(T object, boolean missed) {
                note.accept(object);
            }
        };
    }
}
