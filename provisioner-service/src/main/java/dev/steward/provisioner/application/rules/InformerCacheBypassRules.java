package dev.steward.provisioner.application.rules;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import java.time.Instant;
import java.util.Objects;

/** The cache is trusted, except where a stale answer could lose data, outlast a consent, or misreport a removal, a revocation or a suspension. */
public final class InformerCacheBypassRules {
    private InformerCacheBypassRules() {}

    /** Returns whether the plan counts only if it was made from what the API server says now. */
    public static boolean areNeededFor(
            ApplicationPlan plan, DesiredApplication desired, ApplicationState state, ObservedApplication observed) {
        return switch (plan) {
            case ApplicationPlan.Store(ApplicationProgress next) ->
                next.stage() == ApplicationStage.ERASING || next.stage() == ApplicationStage.ABSENT;
            case ApplicationPlan.Write write ->
                write.isAdoption() || write.actions().stream().anyMatch(action -> risksData(action, observed));
            case ApplicationPlan.Report _ when changesSuspendedFor(desired, state, observed) -> true;
            case ApplicationPlan.Report(Condition condition) ->
                (condition.status() == Status.REMOVED || isTrustBeingRevoked(observed))
                        && !Objects.equals(
                                state.reporting(condition, desired, observed, Instant.EPOCH)
                                        .report(),
                                state.report());
        };
    }

    /** The cache may lack a pod that has just started, or still show one that another replica has seen go. */
    private static boolean changesSuspendedFor(
            DesiredApplication desired, ApplicationState state, ObservedApplication observed) {
        return desired.isSuspended()
                && !Objects.equals(
                        SuspensionCheck.fulfilledRequest(
                                desired, state.progress().stage(), observed),
                        state.suspendedFor());
    }

    /** After a delete, the cache shows the binding as terminating until the watch has caught up, although it has gone. */
    private static boolean isTrustBeingRevoked(ObservedApplication observed) {
        return observed.trustBinding()
                .filter(binding -> binding.state() == ObjectSyncState.TERMINATING)
                .isPresent();
    }

    /** A StatefulSet takes with it the claims that someone has made it the owner of. */
    private static boolean risksData(ApplicationWriteAction action, ObservedApplication observed) {
        return action instanceof ApplicationWriteAction.DeleteClaim
                || (action instanceof ApplicationWriteAction.Delete(ObjectRef ref)
                        && ResourceType.STATEFUL_SET.describes(ref)
                        && !observed.object(ref).orElseThrow().liveStorage().isEmpty());
    }
}
