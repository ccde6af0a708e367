package dev.steward.provisioner.model.rules;

import dev.steward.events.spec.KubernetesObject;
import org.jspecify.annotations.Nullable;

/** A quota, a LimitRange or a network policy that the model no longer needs. */
record DroppedGuardRail(KubernetesObject manifest) implements GuardRail {
    @Override
    public boolean holdsPods() {
        return false;
    }

    @Override
    public GuardRailPlan planForeign() {
        return GuardRailPlan.IN_FORCE;
    }

    @Override
    public GuardRailPlan planOwn(@Nullable KubernetesObject live, Lookup lookup, GuardRailHistory history) {
        return live == null
                ? GuardRailPlan.IN_FORCE
                : new GuardRailPlan.Write(new GuardRailWrite.Delete(live), null, null);
    }
}
