package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import java.util.List;
import java.util.Optional;

/** Marks the objects that are a model's guard rails, and recognizes them. */
public final class GuardRailMarkers {
    /** The kinds of which guard rails are made, besides the namespace. */
    public static final List<ResourceType> TYPES = List.of(
            ResourceType.SECRET, ResourceType.NETWORK_POLICY, ResourceType.LIMIT_RANGE, ResourceType.RESOURCE_QUOTA);

    /** Holds the object's own name, so that someone's copy under another name is no guard rail. */
    static final String GUARD_RAIL = "steward/guard-rail";

    /** Marks a Secret that has generated values. */
    static final String GENERATED = "steward/generated";

    /** Holds the {@linkplain #sourceId source} of a Secret that is a copy. */
    static final String COPY_FROM = "steward/copy-from";

    private GuardRailMarkers() {}

    /** Returns whether Steward made this very object as a guard rail. */
    public static boolean isGuardRail(KubernetesObject object) {
        return object.annotation(GUARD_RAIL).filter(object.name()::equals).isPresent()
                && TYPES.contains(ResourceType.of(object))
                && ResourceOwner.of(object)
                        .filter(owner -> owner.application() == null)
                        .isPresent();
    }

    /** Returns the {@linkplain #sourceId source} of a Secret that is a copy. */
    public static Optional<String> sourceOf(KubernetesObject secret) {
        return secret.annotation(COPY_FROM).filter(source -> !source.isEmpty());
    }

    public static String sourceId(String namespace, String name) {
        return namespace + "/" + name;
    }

    /** Returns a guard rail that has only its metadata. */
    static KubernetesObject named(ResourceType type, String name, ModelUuid model, String namespace) {
        return type.named(name)
                .with(namespace, "metadata", "namespace")
                .with(StewardLabels.of(model), "metadata", "labels")
                .with(name, "metadata", "annotations", GUARD_RAIL);
    }
}
