package dev.steward.kubernetes;

import static java.util.Objects.requireNonNull;

import dev.steward.events.report.Reason;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusDetails;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A failed call to Kubernetes. The message can go into a report, because the same failure always gives the same text.
 */
public final class ClusterException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(5);
    private static final Pattern CLASH = Pattern.compile(
            "^Duplicate value|may not specify more than|may not be specified when|may not have more than");

    public enum Kind {
        /** The server does not answer, or is overloaded or broken. */
        UNREACHABLE(Reason.CLUSTER_UNREACHABLE),
        /** The object changed after it was read, and must be read again. If that lasts, it is reported as a refusal. */
        STALE(Reason.CLUSTER_REFUSED),
        /** The server does not accept the credentials. */
        UNAUTHENTICATED(Reason.CREDENTIAL_INVALID),
        /** The server refuses the request or the object. */
        REFUSED(Reason.CLUSTER_REFUSED);

        private final Reason reason;

        Kind(Reason reason) {
            this.reason = reason;
        }

        /** Returns the reason for a report. */
        public Reason reason() {
            return reason;
        }
    }

    private final Kind kind;

    private ClusterException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    static ClusterException unreachable(@Nullable Throwable cause) {
        return new ClusterException(Kind.UNREACHABLE, "Kubernetes does not answer", cause);
    }

    /**
     * Returns the failure for a manifest in which a standard field, such as one in {@code metadata}, has the wrong
     * type.
     */
    static ClusterException malformed(String kind, RuntimeException cause) {
        return new ClusterException(Kind.REFUSED, "Not a valid " + kind + ": " + cause.getMessage(), cause);
    }

    static ClusterException notServed(ResourceType type) {
        return new ClusterException(
                Kind.REFUSED, "The cluster does not serve " + type.kind() + " in " + type.apiVersion(), null);
    }

    /**
     * Converts any failure of a call. It rethrows an error of the JVM among the causes, because that is not the
     * cluster's fault.
     */
    static ClusterException of(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            switch (cause) {
                case VirtualMachineError fatal when !(fatal instanceof StackOverflowError) -> throw fatal;
                case ClusterException known -> {
                    return known;
                }
                case KubernetesClientException answer
                when answer.getCode() > 0 -> {
                    return ofResponse(answer);
                }
                default -> {}
            }
        }
        return unreachable(failure);
    }

    private static ClusterException ofResponse(KubernetesClientException failure) {
        int code = failure.getCode();
        Status status = failure.getStatus();
        String message = status == null || status.getMessage() == null ? "HTTP " + code : status.getMessage();
        Kind kind = switch (code) {
            // A retry will not help if a cluster role that is to be bound, or a version of an API, does not exist.
            case 404 ->
                message.startsWith("clusterroles.") || !message.endsWith("\" not found") ? Kind.REFUSED : Kind.STALE;
            case 401 -> Kind.UNAUTHENTICATED;
            case 409 -> Kind.STALE;
            // Kubernetes answers an apply that has an unknown field with a 500.
            case 500 -> message.startsWith("failed to create typed patch") ? Kind.REFUSED : Kind.UNREACHABLE;
            case 429 -> Kind.UNREACHABLE;
            default -> code >= 500 ? Kind.UNREACHABLE : Kind.REFUSED;
        };
        return new ClusterException(kind, "Kubernetes says: " + message, failure);
    }

    public Kind kind() {
        return kind;
    }

    /** Returns the server's {@code Retry-After}, or zero if it sent none. */
    public Duration retryAfter() {
        return status().map(Status::getDetails)
                .map(StatusDetails::getRetryAfterSeconds)
                .map(seconds -> Duration.ofSeconds(Math.clamp(seconds, 0, LONGEST_RETRY_AFTER.toSeconds())))
                .orElse(Duration.ZERO);
    }

    /** Returns whether the server answered that it is overloaded or broken, as it often is only for a moment. */
    boolean isServerError() {
        return kind == Kind.UNREACHABLE && code() > 0;
    }

    /** Returns whether the server is up, and has turned the call away because it has too many. */
    public boolean isThrottled() {
        return code() == 429;
    }

    /** Returns whether a watch or a list began at a version that the server no longer has. */
    boolean isExpired() {
        return code() == 410;
    }

    /** Returns whether a create met an object of the same name. */
    public boolean isAlreadyExists() {
        return status().filter(status -> "AlreadyExists".equals(status.getReason()))
                .isPresent();
    }

    /**
     * Returns the paths, without indices, of the fields that Kubernetes refused because they conflict with another
     * field or list item.
     */
    List<List<String>> clashingFields() {
        return status().map(Status::getDetails).stream()
                .flatMap(details -> details.getCauses().stream())
                .filter(cause -> cause.getField() != null
                        && CLASH.matcher(String.valueOf(cause.getMessage())).find())
                .map(cause ->
                        List.of(cause.getField().replaceAll("\\[[^]]*]", "").split("\\.", -1)))
                .filter(path -> path.size() > 2)
                .toList();
    }

    private int code() {
        return getCause() instanceof KubernetesClientException failure ? failure.getCode() : 0;
    }

    private Optional<Status> status() {
        return getCause() instanceof KubernetesClientException failure
                ? Optional.ofNullable(failure.getStatus())
                : Optional.empty();
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
