package dev.steward.kubernetes;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusDetails;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A call to Kubernetes that failed. The message is fit for a report, and is the same whenever the failure is. */
public final class ClusterException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(5);
    private static final Pattern CLASH = Pattern.compile(
            "^Duplicate value|may not specify more than|may not be specified when|may not have more than");

    public enum Kind {
        /** No answer, or the server is overloaded or broken. */
        UNREACHABLE("ClusterUnreachable"),
        /** The object changed after it was read. Look again. */
        STALE("ClusterChanged"),
        /** The server does not know who calls. */
        UNAUTHENTICATED("CredentialInvalid"),
        /** The server refuses the request or the object. */
        REFUSED("ClusterRefused");

        private final String reason;

        Kind(String reason) {
            this.reason = reason;
        }

        /** The code for a report. */
        public String reason() {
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

    /** For a manifest with a part in Kubernetes' own shape that is of the wrong type. */
    static ClusterException malformed(String kind, RuntimeException cause) {
        return new ClusterException(Kind.REFUSED, "Not a valid " + kind + ": " + cause.getMessage(), cause);
    }

    static ClusterException notServed(ResourceType type) {
        return new ClusterException(
                Kind.REFUSED, "The cluster does not serve " + type.kind() + " in " + type.apiVersion(), null);
    }

    /** Explains any failure of a call. An error of the JVM among its causes is thrown, since it is not the cluster's. */
    static ClusterException of(Exception failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            switch (cause) {
                case VirtualMachineError fatal when !(fatal instanceof StackOverflowError) -> throw fatal;
                case ClusterException known -> {
                    return known;
                }
                case KubernetesClientException answer
                when answer.getCode() > 0 -> {
                    return ofAnswer(answer);
                }
                default -> {}
            }
        }
        return unreachable(failure);
    }

    private static ClusterException ofAnswer(KubernetesClientException failure) {
        int code = failure.getCode();
        Status status = failure.getStatus();
        String said = status == null || status.getMessage() == null ? "HTTP " + code : status.getMessage();
        Kind kind = switch (code) {
            // Looking again will not help a binding to a cluster role, or a version of an API, that does not exist.
            case 404 -> said.startsWith("clusterroles.") || !said.endsWith("\" not found") ? Kind.REFUSED : Kind.STALE;
            case 401 -> Kind.UNAUTHENTICATED;
            case 409 -> Kind.STALE;
            // An apply with an unknown field is refused as if the server were at fault.
            case 500 -> said.startsWith("failed to create typed patch") ? Kind.REFUSED : Kind.UNREACHABLE;
            case 429 -> Kind.UNREACHABLE;
            default -> code >= 500 ? Kind.UNREACHABLE : Kind.REFUSED;
        };
        return new ClusterException(kind, "Kubernetes says: " + said, failure);
    }

    public Kind kind() {
        return kind;
    }

    /** Returns how long the server asked to be left alone, which is zero if it did not. */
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

    /** Returns the paths, without indices, of the fields that cannot stand beside another field or item. */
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
