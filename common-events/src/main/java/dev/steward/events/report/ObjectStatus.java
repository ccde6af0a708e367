package dev.steward.events.report;

import dev.steward.events.SafeText;

/**
 * The state of one of an application's {@code objects}.
 *
 * @param kind Its kind, such as {@code Deployment}.
 * @param name Its name in the model's namespace.
 * @param status It is {@code active} once it matches its manifest and is ready, and {@code terminating} while it is
 *     pruned or removed.
 */
public record ObjectStatus(String kind, String name, ApplicationStatus.Status status, String message) {
    public ObjectStatus {
        kind = SafeText.reportable(kind);
        name = SafeText.reportable(name);
        message = SafeText.reportable(message);
    }
}
