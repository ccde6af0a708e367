package dev.steward.undertaker.cluster;

import dev.steward.kubernetes.ClusterException;
import dev.steward.undertaker.model.rules.ClusterFailure;

/** Says that a call of {@link ModelCluster} has failed, in the terms of a model's report. */
public final class ClusterCallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient ClusterFailure failure;

    public ClusterCallException(ClusterFailure failure) {
        super(failure.message());
        this.failure = failure;
    }

    static ClusterCallException of(ClusterException cause) {
        return new ClusterCallException(
                new ClusterFailure(cause.kind().reason(), cause.getMessage(), cause.retryAfter()));
    }

    public ClusterFailure failure() {
        return failure;
    }
}
