package dev.steward.events.report;

import dev.steward.events.Text;

/**
 * One of an application's {@code objects}.
 *
 * @param kind Such as {@code Deployment}.
 * @param name Its name in the model's namespace.
 * @param status {@code active} once it is as stated and ready, and {@code terminating} while it is pruned or removed.
 */
public record ObjectStatus(String kind, String name, ApplicationStatus.Status status, String message) {
    public ObjectStatus {
        kind = Text.reportable(kind);
        name = Text.reportable(name);
        message = Text.reportable(message);
    }
}
