package dev.steward.kubernetes;

import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;

/** The exceptions that the real client makes of an API server's answers, for tests that have no server. */
@SuppressWarnings("StaticAssignmentOfThrowable") // The simulation throws so many that new stack traces would slow it.
public final class KubernetesExceptionFixtures {
    public static final ClusterException NO_ANSWER = ClusterException.unreachable(null);
    public static final ClusterException NOT_FOUND = answer(404, "NotFound", "\"the object\" not found");
    public static final ClusterException CONFLICT = answer(409, "Conflict", "the object has been modified");
    public static final ClusterException ALREADY_EXISTS = answer(409, "AlreadyExists", "the object already exists");
    public static final ClusterException FORBIDDEN = answer(403, "Forbidden", "the namespace takes no new objects");

    private KubernetesExceptionFixtures() {}

    private static ClusterException answer(int code, String reason, String message) {
        return ClusterException.of(new KubernetesClientException(new StatusBuilder()
                .withCode(code)
                .withReason(reason)
                .withMessage(message)
                .build()));
    }
}
