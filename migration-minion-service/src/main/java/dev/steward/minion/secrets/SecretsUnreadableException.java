package dev.steward.minion.secrets;

import dev.steward.events.report.Reason;
import java.time.Duration;

/** Kubernetes did not list the Secrets. The message is fit for a report. */
public final class SecretsUnreadableException extends Exception {
    private static final long serialVersionUID = 1L;

    private final Reason reason;
    private final Duration retryAfter;

    public SecretsUnreadableException(Reason reason, String message, Duration retryAfter) {
        super(message);
        this.reason = reason;
        this.retryAfter = retryAfter;
    }

    public Reason reason() {
        return reason;
    }

    /** Returns how long the server asked its caller to wait, which is zero if it did not ask. */
    public Duration retryAfter() {
        return retryAfter;
    }
}
