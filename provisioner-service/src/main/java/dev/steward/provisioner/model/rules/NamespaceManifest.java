package dev.steward.provisioner.model.rules;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Renders a model's namespace. */
public final class NamespaceManifest {
    private static final String POD_SECURITY = "pod-security.kubernetes.io/enforce";

    private NamespaceManifest() {}

    public static KubernetesObject of(ModelCreated created, boolean privileged, @Nullable KubernetesObject live) {
        ModelUuid model = created.modelUuid();
        // A stricter Pod Security level that someone else has set is kept.
        boolean restricted = live != null && live.at("metadata", "labels").is("restricted", POD_SECURITY);
        return ResourceType.NAMESPACE
                .named(created.name().value())
                .with(created.guardRails().labels(), "metadata", "labels")
                .with(created.guardRails().annotations(), "metadata", "annotations")
                .withAll(StewardLabels.of(model), "metadata", "labels")
                .with(
                        restricted ? "restricted" : privileged ? "privileged" : "baseline",
                        "metadata",
                        "labels",
                        POD_SECURITY)
                .with(model.value(), "metadata", "annotations", StewardLabels.MODEL_UUID)
                .with(
                        live != null && AdoptionConsent.wasEverGiven(live, model) ? model.value() : null,
                        "metadata",
                        "annotations",
                        AdoptionConsent.RECORD);
    }

    /** Returns the write that makes someone else's namespace the model's. What others have put on it stays theirs. */
    static ObjectAdoption adoptionOf(KubernetesObject live, KubernetesObject manifest, ModelUuid model) {
        var labels = new HashMap<>(StewardLabels.of(model));
        labels.put(POD_SECURITY, manifest.label(POD_SECURITY).orElseThrow());
        return ObjectAdoption.addingLabels(live, labels).withAnnotations(Map.of(AdoptionConsent.RECORD, model.value()));
    }
}
