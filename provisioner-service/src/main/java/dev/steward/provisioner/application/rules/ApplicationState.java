package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.provisioner.kinds.Condition;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the provisioner stores about an application. The names of these components are the stored format.
 *
 * @param report the last report. It is kept to be repeated, and no write depends on it.
 * @param versions the objects as they were last written or seen. If the cache is older, the API server is asked.
 * @param failingSince the time of the first of the runs that have failed in a row
 * @param suspendedFor the {@linkplain RequestedRunState#id request} for which its pods have gone, if they have
 */
public record ApplicationState(
        ApplicationProgress progress,
        @Nullable ApplicationStatus report,
        List<ObjectVersion> versions,
        ApplicationHistory history,
        @Nullable Instant failingSince,
        @Nullable String suspendedFor) {
    public static final ApplicationState NONE =
            new ApplicationState(ApplicationProgress.NONE, null, List.of(), ApplicationHistory.NONE, null, null);

    public record ObjectVersion(String apiVersion, String kind, String name, long resourceVersion) {
        public static ObjectVersion of(KubernetesObject object) {
            return new ObjectVersion(
                    object.apiVersion(), object.kind(), object.name(), Long.parseLong(object.resourceVersion()));
        }

        public ObjectRef ref() {
            return ObjectRef.of(apiVersion, kind, name);
        }
    }

    public ApplicationState {
        versions = ImmutableCopy.list(versions);
        history = requireNonNullElse(history, ApplicationHistory.NONE);
    }

    public ApplicationState with(ApplicationProgress next) {
        ApplicationHistory kept =
                next.stage().isRemoval() ? history.afterRemoval(next.stage() == ApplicationStage.ERASING) : history;
        return new ApplicationState(next, report, versions, kept, failingSince, suspendedFor);
    }

    public ApplicationState with(ApplicationStatus next) {
        return new ApplicationState(progress, next, versions, history, failingSince, suspendedFor);
    }

    public ApplicationState withVersions(List<ObjectVersion> next) {
        return new ApplicationState(progress, report, next, history, failingSince, suspendedFor);
    }

    public ApplicationState failingSince(@Nullable Instant since) {
        return new ApplicationState(progress, report, versions, history, since, suspendedFor);
    }

    /** Returns the state once these writes have been made. */
    public ApplicationState after(
            ApplicationPlan.Write plan, DesiredApplication desired, ObservedApplication observed, Instant now) {
        DriftRepairHistory repairs = history.repairs().after(plan, desired.events(), observed, now);
        return new ApplicationState(progress, report, versions, history.with(repairs), failingSince, suspendedFor);
    }

    /** Returns the state with its next report. The history changes only together with a report, so no loss goes unreported. */
    public ApplicationState reporting(
            Condition condition, DesiredApplication desired, ObservedApplication observed, Instant now) {
        ApplicationHistory seen = history.observing(desired, progress.stage(), observed);
        String stoppedFor = SuspensionCheck.fulfilledRequest(desired, progress.stage(), observed);
        var next = new ApplicationState(progress, report, versions, seen, failingSince, stoppedFor);
        return next.with(ApplicationReportBuilder.of(desired, next, observed, condition, now));
    }
}
