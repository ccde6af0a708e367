package dev.steward.kubernetes;

import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.List;

/** Lists what lies outside any one namespace, or is of any kind. */
public final class Inventory {
    private final KubernetesClient client;
    private final Calls calls;

    Inventory(KubernetesClient client, Calls calls) {
        this.client = client;
        this.calls = calls;
    }

    public List<PersistentVolume> volumes() {
        return calls.read(() -> client.persistentVolumes().list().getItems());
    }
}
