package dev.steward.provisioner.model.rules;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.AdoptionConsent;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceType;
import java.util.Map;

/** Plans for a guard rail whose name someone else's object may have. */
public record GuardRailAdoption(ModelUuid model, KubernetesObject namespace, LivingModels living) {

    /** Returns the guard rail's own plan, unless an object is in its way that could be adopted. */
    public GuardRailPlan plan(GuardRail rail, GuardRail.Lookup lookup, GuardRailHistory history) {
        KubernetesObject live = lookup.find(
                        ResourceType.of(rail.manifest()),
                        namespace.name(),
                        rail.ref().name())
                .orElse(null);
        if (live == null || rail.isOwn(live) || !living.leaveFree(live)) {
            return rail.plan(live, lookup, history);
        }
        if (rail instanceof CopiedSecret copy && !copy.losesNothingOf(live, lookup)) {
            return taken(rail, "It is not adopted, because the copy would overwrite its values. Delete it first");
        }
        if (!AdoptionConsent.isGiven(namespace, model)) {
            return taken(rail, AdoptionConsent.advice(namespace.name(), model));
        }
        KubernetesObject manifest = rail instanceof CopiedSecret
                ? rail.manifest().with(live.at("data").value(), "data")
                : rail.manifest();
        var adoption =
                ObjectAdoption.of(live, manifest).withAnnotations(Map.of(GuardRailMarkers.GUARD_RAIL, live.name()));
        return new GuardRailPlan.Write(new GuardRailWrite.Adopt(adoption), null, null);
    }

    private static GuardRailPlan taken(GuardRail rail, String advice) {
        return rail.planForeign() instanceof GuardRailPlan.Wait(Reason reason, String message)
                ? new GuardRailPlan.Wait(reason, message + ". " + advice)
                : rail.planForeign();
    }
}
