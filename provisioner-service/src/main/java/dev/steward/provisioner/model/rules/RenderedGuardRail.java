package dev.steward.provisioner.model.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A quota, a LimitRange or a network policy. All of its {@code spec} is Steward's. */
record RenderedGuardRail(KubernetesObject manifest, ResourceMatcher matcher, boolean holdsPods) implements GuardRail {
    /** The name is Steward's choice, so an object that has lost only its marker is repaired. */
    @Override
    public boolean isOwn(KubernetesObject live) {
        return ResourceOwner.of(live).equals(ResourceOwner.of(manifest));
    }

    @Override
    public GuardRailPlan planOwn(@Nullable KubernetesObject live, Lookup lookup, GuardRailHistory history) {
        if (live == null) {
            var create = new GuardRailWrite.Apply(manifest, null, matcher, List.of());
            return new GuardRailPlan.Write(create, GuardRailDrift.ofMissing(ref(), history), null);
        }
        List<ForeignManagedFieldFinder.Addition> additions = GuardRailDrift.additions(manifest, live, "spec");
        if (additions.isEmpty() && matcher.matches(manifest, live)) {
            return isEnforced(live)
                    ? GuardRailPlan.IN_FORCE
                    : new GuardRailPlan.Wait(
                            Reason.GUARD_RAILS_PENDING, ref() + ": its controller has yet to put it in force");
        }
        String repair = additions.isEmpty()
                ? GuardRailDrift.ofChanged(manifest, live, matcher)
                : GuardRailDrift.describe(live, additions.getFirst().field().path());
        return new GuardRailPlan.Write(new GuardRailWrite.Apply(manifest, live, matcher, additions), repair, null);
    }

    /** The API server enforces a quota's status, in which a controller sets {@code hard} and {@code used} together. */
    private static boolean isEnforced(KubernetesObject live) {
        return !ResourceType.RESOURCE_QUOTA.describes(live.ref())
                || live.at("status", "hard").equals(live.at("spec", "hard"));
    }
}
