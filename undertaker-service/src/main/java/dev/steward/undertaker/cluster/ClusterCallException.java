package dev.steward.undertaker.cluster;

import dev.steward.kubernetes.ClusterException;
import dev.steward.undertaker.model.rules.KubernetesCallFailure;

/** Says that a call of {@link ModelCluster} has failed, in the terms of a model's report. */
public final class ClusterCallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient KubernetesCallFailure failure;

    public ClusterCallException(KubernetesCallFailure failure) {
        super(failure.message());
        this.failure = failure;
    }

    static ClusterCallException of(ClusterException cause) {
        return new ClusterCallException(
                new KubernetesCallFailure(cause.kind().reason(), cause.getMessage(), cause.retryAfter()));
    }

    public KubernetesCallFailure failure() {
        return failure;
    }
}
