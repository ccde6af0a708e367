package dev.steward.undertaker.model.rules;

/** What a run knows of Kubernetes when it asks for a plan. */
public sealed interface ClusterObservation {
    /** The run has made no call yet, and knows only what the watch cache says of the model's namespaces. */
    enum Cached implements ClusterObservation {
        /** The cache has no namespace of the model. The model is woken when that changes. */
        NO_NAMESPACE,
        /** The cache has at least one namespace of the model, and none of them is being deleted. */
        ACTIVE_NAMESPACE,
        /** The cache is not current, or one of the model's namespaces is being deleted. */
        INCONCLUSIVE
    }

    /** The run has read the model, as {@link ModelLifecyclePlan.Observe} asked. */
    record Read(ObservedModel model) implements ClusterObservation {}

    /** The read has failed. A failure takes back nothing that was established, and never counts as success. */
    record Failed(KubernetesCallFailure failure) implements ClusterObservation {}
}
