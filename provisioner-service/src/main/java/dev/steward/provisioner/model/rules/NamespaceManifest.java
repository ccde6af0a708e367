package dev.steward.provisioner.model.rules;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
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
                .with(model.value(), "metadata", "annotations", StewardLabels.MODEL_UUID);
    }
}
