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
import java.nio.charset.StandardCharsets;
import java.util.Base64;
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
    /** For each namespace, all values that its generated Secret has had. */
    final Map<String, Set<String>> generatedValues = new ConcurrentHashMap<>();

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
                kubernetes.secrets().inAnyNamespace().inform(onEveryEvent(this::noteSecret)),
                kubernetes
                        .persistentVolumes()
                        .inform(onEveryEvent((PersistentVolume volume) -> claimsByVolume.put(
                                volume.getMetadata().getName(), volume.getSpec().getClaimRef()))));
    }

    @Override
    public void close() {
        informers.forEach(SharedIndexInformer::close);
    }

    private void noteSecret(Secret secret) {
        JujuAgentConfigSecret.password(secret).ifPresent(passwords::add);
        if (secret.getMetadata().getName().equals(TenantLifecycle.GENERATED_SECRET)) {
            for (String encoded : secret.getData().values()) {
                String value = new String(Base64.getDecoder().decode(encoded), StandardCharsets.UTF_8);
                passwords.add(value);
                generatedValues
                        .computeIfAbsent(secret.getMetadata().getNamespace(), _ -> ConcurrentHashMap.newKeySet())
                        .add(value);
            }
        }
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
