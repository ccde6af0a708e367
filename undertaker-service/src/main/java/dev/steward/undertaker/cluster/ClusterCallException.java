package dev.steward.undertaker.cluster;

import dev.steward.events.report.Reason;
import dev.steward.kubernetes.ClusterException;
import dev.steward.undertaker.rules.ClusterFailure;

/** Says that a call of {@link ModelCluster} has failed, in the terms of a model's report. */
public final class ClusterCallException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient ClusterFailure failure;

    public ClusterCallException(ClusterFailure failure) {
        super(failure.message());
        this.failure = failure;
    }

    /** A conflict is reported only once it has lasted, and is then a refusal like any other. */
    static ClusterCallException of(ClusterException cause) {
        Reason reason = switch (cause.kind()) {
            case STALE, REFUSED -> Reason.CLUSTER_REFUSED;
            case UNREACHABLE -> Reason.CLUSTER_UNREACHABLE;
            case UNAUTHENTICATED -> Reason.CREDENTIAL_INVALID;
        };
        return new ClusterCallException(new ClusterFailure(reason, cause.getMessage(), cause.retryAfter()));
    }

    public ClusterFailure failure() {
        return failure;
    }
}
