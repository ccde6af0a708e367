package dev.steward.provisioner.model.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One object that a model's namespace should have, or should no longer have. */
public sealed interface GuardRail permits RenderedGuardRail, GeneratedSecret, CopiedSecret, DroppedGuardRail {
    /** Finds a live object, in the cache or on the server. */
    interface Lookup {
        Optional<KubernetesObject> find(ResourceType type, String namespace, String name);
    }

    /** Returns the object, with at least its name and its labels. */
    KubernetesObject manifest();

    /** Returns whether new pods have to wait until this is in force. */
    default boolean holdsPods() {
        return true;
    }

    /** Plans for a live object that is the model's and is not being deleted, or for none. */
    GuardRailPlan planOwn(@Nullable KubernetesObject live, Lookup lookup, GuardRailHistory history);

    default ObjectRef ref() {
        return manifest().ref();
    }

    /** The model's labels are not enough, because its applications' objects have them too. */
    default boolean isOwn(KubernetesObject live) {
        return GuardRailMarkers.isGuardRail(live) && ResourceOwner.of(live).equals(ResourceOwner.of(manifest()));
    }

    /** Plans for an object of this name that is someone else's. */
    default GuardRailPlan planForeign() {
        return new GuardRailPlan.Wait(Reason.NAME_TAKEN, ref() + " exists and is not this model's guard rail");
    }

    default GuardRailPlan plan(@Nullable KubernetesObject live, Lookup lookup, GuardRailHistory history) {
        if (live != null && !isOwn(live)) {
            return planForeign();
        }
        return live != null && live.isTerminating()
                ? new GuardRailPlan.Wait(Reason.GUARD_RAILS_PENDING, ref() + " is being deleted")
                : planOwn(live, lookup, history);
    }
}
