package dev.steward.undertaker.model.rules;

import dev.steward.events.report.Reason;
import java.time.Duration;

/**
 * Why Kubernetes could not be read or written.
 *
 * @param retryAfter how long the server has asked to be left alone
 */
public record KubernetesCallFailure(Reason reason, String message, Duration retryAfter) {
    public static final KubernetesCallFailure NO_ANSWER =
            new KubernetesCallFailure(Reason.CLUSTER_UNREACHABLE, "Kubernetes does not answer");

    public KubernetesCallFailure(Reason reason, String message) {
        this(reason, message, Duration.ZERO);
    }

    /** Returns the failure with a message that names the write that failed. */
    public KubernetesCallFailure during(ModelCleanupAction action) {
        return new KubernetesCallFailure(
                reason, "The request to " + action.describe() + " has failed. " + message, retryAfter);
    }
}
