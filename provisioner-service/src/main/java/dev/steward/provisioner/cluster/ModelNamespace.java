package dev.steward.provisioner.cluster;

import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.provisioner.model.Presence;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;

/** A model's namespace, as it was read once. */
public final class ModelNamespace {
    private static final String POD_SECURITY = "pod-security.kubernetes.io/enforce";

    private final Kubernetes kubernetes;
    private final ModelUuid model;
    private final Slot slot;

    private ModelNamespace(Kubernetes kubernetes, ModelUuid model, Slot slot) {
        this.kubernetes = kubernetes;
        this.model = model;
        this.slot = slot;
    }

    public static ModelNamespace read(Kubernetes kubernetes, ModelUuid model, ModelName name, boolean privileged) {
        Namespace live = kubernetes.namespace(name).orElse(null);
        // Whoever has tightened it has not made a mistake that needs repair.
        boolean restricted = live != null
                && "restricted".equals(live.getMetadata().getLabels().get(POD_SECURITY));
        Namespace wanted = new NamespaceBuilder()
                .withMetadata(new ObjectMetaBuilder()
                        .withName(name.value())
                        .addToLabels(Labels.of(model))
                        .addToLabels(POD_SECURITY, restricted ? "restricted" : privileged ? "privileged" : "baseline")
                        .addToAnnotations(Labels.MODEL_UUID, model.value())
                        .build())
                .build();
        return new ModelNamespace(kubernetes, model, Slot.of(kubernetes, Labels.of(model), wanted, live));
    }

    public Presence presence() {
        return slot.presence();
    }

    public void put(Runnable guard) {
        slot.put(kubernetes.writer(Labels.of(model), guard));
    }
}
