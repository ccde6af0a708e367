package dev.steward.undertaker.model.rules;

import dev.steward.events.report.Reason;
import java.time.Duration;

/**
 * Why Kubernetes could not be read or written.
 *
 * @param retryAfter how long the server has asked to be left alone
 */
public record ClusterFailure(Reason reason, String message, Duration retryAfter) {
    public static final ClusterFailure NO_ANSWER =
            new ClusterFailure(Reason.CLUSTER_UNREACHABLE, "Kubernetes does not answer");

    public ClusterFailure(Reason reason, String message) {
        this(reason, message, Duration.ZERO);
    }

    /** Returns the failure with a message that names the write that failed. */
    public ClusterFailure during(Action action) {
        return new ClusterFailure(
                reason, "The request to " + action.describe() + " has failed. " + message, retryAfter);
    }
}
