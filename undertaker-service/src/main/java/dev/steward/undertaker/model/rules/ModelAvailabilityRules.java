package dev.steward.undertaker.model.rules;

import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelName;
import dev.steward.undertaker.model.rules.ModelLifecyclePlan.Recheck;
import java.util.List;

/** Reports whether the namespace exists, for a model that nobody has asked to destroy. These rules never write. */
record ModelAvailabilityRules(ModelLifecyclePlanningContext context) {
    ModelLifecyclePlan plan(ClusterObservation observation) {
        return switch (observation) {
            case ClusterObservation.Cached cached ->
                cached == ClusterObservation.Cached.NO_NAMESPACE && !mayCacheBeBehind()
                        ? context.waitUntilWoken(noNamespace())
                        : new ModelLifecyclePlan.Observe(ClusterReadRequest.forNamespace(context), null);
            case ClusterObservation.Read(ObservedModel observed) -> afterRead(observed);
            case ClusterObservation.Failed(KubernetesCallFailure failure) ->
                ModelLifecyclePlan.Report.withFailureHidden(
                        failure,
                        context.state(),
                        isReady() ? available() : ModelCondition.waiting(failure.reason(), failure.message()));
        };
    }

    /** Once either service has seen the namespace, a cache without it may only be behind. */
    private boolean mayCacheBeBehind() {
        return context.state().namespaceSeen() || isReady();
    }

    private ModelLifecyclePlan afterRead(ObservedModel observed) {
        KubernetesObjectSummary namespace = observed.namespace();
        if (namespace == null || namespace.terminating()) {
            return context.waitUntilWoken(noNamespace());
        }
        return ModelLifecyclePlan.Report.of(
                context.state().withNamespace(new ModelName(namespace.name())), available(), Recheck.WHEN_WOKEN);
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
        return ModelCondition.waiting(
                Reason.NO_NAMESPACE,
                explanation.isEmpty() ? "Waiting for the provisioner to make the namespace " + name : explanation);
    }

    /** The provisioner has a message about a ready namespace only if it cannot repair it. */
    private ModelCondition available() {
        return new ModelCondition(Status.AVAILABLE, null, isReady() ? provisionerMessage() : "", List.of());
    }

    private boolean isReady() {
        return context.events().namespaceIs(ModelWorkloads.Namespace.READY);
    }

    private String provisionerMessage() {
        ModelWorkloads workloads = context.events().workloads();
        return workloads == null ? "" : workloads.message();
    }
}
