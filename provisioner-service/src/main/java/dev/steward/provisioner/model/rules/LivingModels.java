package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceOwner;
import java.util.Optional;

/** The models that the provisioner knows and that are not released. Nothing of theirs may be adopted. */
@FunctionalInterface
public interface LivingModels {
    boolean includes(ModelUuid model);

    /** Returns the living model that has the object, if there is one. */
    default Optional<ModelUuid> holderOf(KubernetesObject object) {
        return ResourceOwner.of(object).map(ResourceOwner::model).filter(this::includes);
    }

    /** Returns whether the object may be adopted: it is staying, and neither a controller nor a living model has it. */
    default boolean leaveFree(KubernetesObject object) {
        return !object.isTerminating()
                && object.at("metadata").each("ownerReferences").noneMatch(owner -> owner.isTrue("controller"))
                && holderOf(object).isEmpty();
    }
}
