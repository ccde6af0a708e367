package dev.steward.undertaker.model.rules;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan.Recheck;

/**
 * Reports on a retired model until its time has come. These rules never write. Only for a model without a storage choice
 * do they poll Kubernetes for claims, so that nobody learns on the last day that the choice is needed.
 */
record ModelRetirementRules(ModelLifecyclePlanningContext context) {
    ModelLifecyclePlan plan(ClusterObservation observation) {
        if (!context.events().isInKnownCluster()) {
            return context.waitUntilWoken(ModelCondition.waitingOut(context.unknownCluster()));
        }
        if (context.dying().storage() != null) {
            return context.waitUntilWoken(retired());
        }
        return switch (observation) {
            case ClusterObservation.Cached _ ->
                new ModelLifecyclePlan.Observe(ClusterReadRequest.forDestroy(context, false), null);
            case ClusterObservation.Read(ObservedModel observed) ->
                ModelLifecyclePlan.Report.of(
                        context.state().withObserved(observed),
                        new NamespaceCleanupRules(null, observed)
                                .storageChoiceNeeded()
                                .map(step -> step.condition(Status.BLOCKED))
                                .orElseGet(this::retired),
                        Recheck.POLL);
            case ClusterObservation.Failed(KubernetesCallFailure failure) ->
                new ModelDestroyRules(context).claimsUnknown(failure);
        };
    }

    private ModelCondition retired() {
        return new ModelRunStateRules(context).transition().orElse(ModelCondition.settled(Status.RETIRED));
    }
}
