package dev.steward.provisioner.model;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What may be concluded from a cache, which lags and holds only Steward's own objects. */
public final class Evidence {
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

    private Evidence() {}

    /** A cache never leads to a step or a write, nor to settling or unsettling an application. */
    public static boolean cacheSuffices(Sighting cached, @Nullable ApplicationStatus last, ApplicationStatus next) {
        // A namespace that reaches the cache wakes its model, and not the applications.
        if (last == null || !cached.namespace().isWritable()) {
            return false;
        }
        boolean wasSettled = last.status() == Status.ACTIVE || last.status() == Status.REMOVED;
        return next.equals(last) || (!wasSettled && next.reason() != null && PASSING.contains(next.reason()));
    }
}
