package dev.steward.undertaker.model.rules;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan.Recheck;
import java.util.List;

/** Reports on a model that is not to be destroyed: its namespace, its state and its guard rails. These rules never write. */
record ModelAvailabilityRules(ModelLifecyclePlanningContext context) {
    ModelLifecyclePlan plan(ClusterObservation observation) {
        if (!context.events().isInKnownCluster()) {
            return context.waitUntilWoken(ModelCondition.waitingOut(context.unknownCluster()));
        }
        return switch (observation) {
            case ClusterObservation.Cached cached ->
                cached == ClusterObservation.Cached.NO_NAMESPACE && !mayCacheBeBehind()
                        ? context.waitUntilWoken(withoutNamespace(noNamespace()))
                        : new ModelLifecyclePlan.Observe(ClusterReadRequest.forNamespace(context), null);
            case ClusterObservation.Read(ObservedModel observed) -> afterRead(observed);
            case ClusterObservation.Failed(KubernetesCallFailure failure) ->
                ModelLifecyclePlan.Report.withFailureHidden(
                        failure,
                        context.state(),
                        isReady() ? withNamespace() : withoutNamespace(ModelCondition.waitingOut(failure)));
        };
    }

    /** Once either service has seen the namespace, a cache without it may only be behind. */
    private boolean mayCacheBeBehind() {
        return context.state().namespaceSeen() || isReady();
    }

    private ModelLifecyclePlan afterRead(ObservedModel observed) {
        KubernetesObjectSummary namespace = observed.namespace();
        if (namespace == null || namespace.terminating()) {
            return context.waitUntilWoken(withoutNamespace(noNamespace()));
        }
        return ModelLifecyclePlan.Report.of(
                context.state().withNamespace(new ModelName(namespace.name())), withNamespace(), Recheck.WHEN_WOKEN);
    }

    private ModelCondition withNamespace() {
        ModelCondition guardRails = new ModelGuardRailRules(context).condition();
        return new ModelRunStateRules(context).transition().orElseGet(() -> inWantedState(guardRails));
    }

    /** A name that is taken is reported in every state, because someone must act on it. */
    private ModelCondition withoutNamespace(ModelCondition missing) {
        var runState = new ModelRunStateRules(context);
        return missing.status() == Status.BLOCKED || runState.wanted() == ModelRunState.RUNNING
                ? missing
                : runState.transition().orElseGet(() -> inWantedState(missing));
    }

    /** A paused or suspended model is settled. What it would wait for if it were running is only mentioned. */
    private ModelCondition inWantedState(ModelCondition ifRunning) {
        return switch (new ModelRunStateRules(context).wanted()) {
            case RUNNING -> ifRunning;
            case PAUSED -> ModelCondition.settled(Status.PAUSED).withSentence(ifRunning.message());
            case SUSPENDED -> ModelCondition.settled(Status.SUSPENDED).withSentence(ifRunning.message());
        };
    }

    private ModelCondition noNamespace() {
        ModelName name = context.events().name();
        if (!context.provisionerDeployed()) {
            return ModelCondition.waiting(
                    Reason.NO_NAMESPACE,
                    "No namespace " + name
                            + " carries this model's labels, and no provisioner is deployed to make one");
        }
        String explanation = provisionerMessage();
        if (context.events().namespaceIs(ModelWorkloads.Namespace.CONFLICT)) {
            return new ModelCondition(
                    Status.BLOCKED,
                    Reason.NAME_TAKEN,
                    explanation,
                    List.of(new ModelDestroyBlocker("Namespace", name.value(), "is not this model's")));
        }
        return explanation.isEmpty()
                ? ModelCondition.awaitingProvisioner(Reason.NO_NAMESPACE, "make the namespace " + name)
                : ModelCondition.waiting(Reason.NO_NAMESPACE, explanation);
    }

    private boolean isReady() {
        return context.events().namespaceIs(ModelWorkloads.Namespace.READY);
    }

    private String provisionerMessage() {
        ModelWorkloads workloads = context.events().workloads();
        return workloads == null ? "" : workloads.message();
    }
}
