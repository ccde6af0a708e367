package dev.steward.undertaker.model.rules;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan.Recheck;
import java.util.List;

/**
 * Plans for a model that is removed, and stays so. It deletes what force skipped, and whatever a provisioner that raced
 * with the destroy has created since.
 */
record LeftoverSweep(ModelLifecyclePlanningContext context) {
    private static final String UNFINISHED = "The model is removed, but not all of it has left Kubernetes";

    ModelLifecyclePlan plan(ClusterObservation observation) {
        if (context.events().isLocked()) {
            return context.waitUntilWoken(
                    isFinished()
                            ? finished()
                            : ModelCondition.migrationLock(
                                    Status.REMOVED,
                                    UNFINISHED + ". The rest follows the migration",
                                    context.events().name()));
        }
        return switch (observation) {
            case ClusterObservation.Cached _ ->
                new ModelLifecyclePlan.Observe(ClusterReadRequest.forDestroy(context, false), null);
            case ClusterObservation.Read(ObservedModel observed) -> afterRead(observed);
            case ClusterObservation.Failed(KubernetesCallFailure failure) -> afterFailedRead(failure);
        };
    }

    ModelLifecyclePlan.Terminal afterRead(ObservedModel observed) {
        ModelLifecycleState next = context.state().withObserved(observed);
        var cleanup = new NamespaceCleanupRules(context.dying().storage(), observed);
        return cleanup.storageChoiceNeeded()
                .or(cleanup::nextStep)
                .map(step -> new NextDestroyStep(
                        step.reason(), UNFINISHED + ". " + step.message(), step.blockers(), step.actions()))
                .map(step -> step.toPlan(Status.REMOVED, context, next))
                .orElseGet(() -> ModelLifecyclePlan.Report.of(next, finished(), Recheck.WHEN_WOKEN));
    }

    ModelLifecyclePlan.Report afterFailedRead(KubernetesCallFailure failure) {
        ModelLifecycleState state = context.state();
        if (isFinished()) {
            return ModelLifecyclePlan.Report.withFailureHidden(failure, state, finished());
        }
        String message = state.remaining() == null
                ? "The model is removed, but what it has in Kubernetes could not be listed"
                : UNFINISHED;
        return ModelLifecyclePlan.Report.withFailureShown(
                failure, state, new ModelCondition(Status.REMOVED, null, message, state.reportedBlockersInCluster()));
    }

    ModelCondition afterRelease() {
        return isFinished()
                ? finished()
                : new ModelCondition(
                        Status.REMOVED,
                        Reason.MODEL_RELEASED,
                        UNFINISHED + ". It was released, so the rest stays",
                        List.of());
    }

    private boolean isFinished() {
        UndeletedModelResources remaining = context.state().remaining();
        return remaining != null && remaining.going().isEmpty();
    }

    private ModelCondition finished() {
        return new ModelEmptinessCheck(context).ended(Status.REMOVED);
    }
}
