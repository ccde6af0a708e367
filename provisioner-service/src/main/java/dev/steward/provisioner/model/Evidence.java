package dev.steward.provisioner.model;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How much of Kubernetes must be read before a decision that was made from the cache counts. The cache lags, and holds only Steward's own objects. */
public enum Evidence {
    CACHE,
    /** The namespace and the StatefulSets. Any other namesake makes its create fail. */
    SPOT_CHECK,
    EVERYTHING;

    /** News of pods and claims on their way, which the next change to them corrects. */
    private static final Set<String> PASSING = Set.of(
            "UnitsNotReady",
            "UnitsDeparting",
            "UnitsDying",
            "UnitFailing",
            "Unschedulable",
            "ClaimUnbound",
            "StorageGrowing",
            "ObjectsRemain");

    /** After these, nothing is known to be in the way of a first deployment. */
    private static final Set<String> NOT_YET_TRIED = Set.of("ModelUnknown", "NoNamespace", "NoSpecification");

    /** The cache never leads to a delete, nor to settling or unsettling an application. */
    public static Evidence neededFor(Decision decision, Request request, Memory memory, Sighting cached) {
        // A namespace that reaches the cache wakes its model, and not the applications.
        if (!cached.namespace().isWritable()) {
            return EVERYTHING;
        }
        return switch (decision) {
            case Decision.Tell verdict ->
                isHarmless(memory.report(), Reporting.of(request, memory.progress(), cached, verdict))
                        ? CACHE
                        : EVERYTHING;
            case Decision.Advance(ApplicationProgress next) ->
                (next.stage() == Stage.DEPLOYED
                                        && memory.progress().stage() == Stage.ABSENT
                                        && isUntried(memory, cached))
                                || (next.stage() == Stage.REMOVING
                                        && isUnwanted(request)
                                        && cached.passwordHash() != null)
                        ? CACHE
                        : EVERYTHING;
            // This write misses a Secret that has changed since.
            case Decision.Act(var actions) when actions.getFirst() instanceof Action.Repoint -> CACHE;
            case Decision.Act(var actions) ->
                actions.stream().allMatch(Action.Put.class::isInstance) && isUntried(memory, cached)
                        ? SPOT_CHECK
                        : EVERYTHING;
        };
    }

    static boolean isHarmless(@Nullable ApplicationStatus last, ApplicationStatus next) {
        boolean wasSettled = last != null && (last.status() == Status.ACTIVE || last.status() == Status.REMOVED);
        return next.equals(last) || (!wasSettled && next.reason() != null && PASSING.contains(next.reason()));
    }

    private static boolean isUntried(Memory memory, Sighting cached) {
        ApplicationStatus last = memory.report();
        return cached.partsThatAre(Presence::isOurs).isEmpty()
                && (last == null || (last.reason() != null && NOT_YET_TRIED.contains(last.reason())));
    }

    private static boolean isUnwanted(Request request) {
        return request.model().destroying() || request.application().standingRemoval() != null;
    }
}
