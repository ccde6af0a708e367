package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The model, and perhaps the application, that an object belongs to by its labels.
 *
 * @param application null for the model itself, which owns all that its applications own
 */
public record ResourceOwner(ModelUuid model, @Nullable ApplicationName application) {
    public static ResourceOwner of(ModelUuid model) {
        return new ResourceOwner(model, null);
    }

    /** Returns nothing for an object that is not Steward's. */
    public static Optional<ResourceOwner> of(KubernetesObject object) {
        Optional<String> stated = object.label(StewardLabels.STATED_BY);
        // A StatefulSet puts its selector's labels on its claims, and those may name another manager.
        boolean managed = object.label(StewardLabels.MANAGED_BY).equals(Optional.of(StewardLabels.STEWARD))
                || (stated.isPresent() && ResourceType.CLAIM.describes(object.ref()));
        return object.label(StewardLabels.MODEL_UUID)
                .filter(_ -> managed)
                .flatMap(label -> StewardLabels.parse(label, ModelUuid::new))
                .map(model -> new ResourceOwner(
                        model,
                        stated.or(() -> object.label(StewardLabels.APPLICATION))
                                .flatMap(label -> StewardLabels.parse(label, ApplicationName::new))
                                .orElse(null)));
    }

    public boolean owns(KubernetesObject object) {
        return of(object)
                .filter(found -> application == null ? found.model.equals(model) : found.equals(this))
                .isPresent();
    }

    @Override
    public String toString() {
        return application == null ? model.value() : model + "/" + application;
    }
}
