package dev.steward.provisioner.kinds;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.ObjectRef;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The status of an application or of one of its objects, with its reason and message.
 *
 * @param subject the object that it is about, if it is about one
 * @param recheck when to reconcile again, if no event or watch would signal the change
 */
public record Condition(
        Status status,
        @Nullable Reason reason,
        String message,
        @Nullable ObjectRef subject,
        @Nullable Duration recheck) {
    public static final Condition ACTIVE = settled(Status.ACTIVE, "");

    /** How often Steward looks at other parties' objects, which it does not watch. */
    public static final Duration POLL_INTERVAL = Duration.ofSeconds(5);

    public static Condition settled(Status status, String message) {
        return new Condition(status, null, message, null, null);
    }

    public static Condition waiting(Reason reason, String message) {
        return new Condition(Status.WAITING, reason, message, null, null);
    }

    public static Condition blocked(Reason reason, String message) {
        return new Condition(Status.BLOCKED, reason, message, null, null);
    }

    public static Condition error(Reason reason, String message) {
        return new Condition(Status.ERROR, reason, message, null, null);
    }

    /** Returns the message with its subject before it, as in {@code Deployment web: 1 of 2 pods are ready}. */
    public String describe() {
        return subject == null ? message : subject + ": " + message;
    }

    public Condition about(ObjectRef object) {
        return new Condition(status, reason, message, object, recheck);
    }

    public Condition withStatus(Status other) {
        return new Condition(other, reason, message, subject, recheck);
    }

    public Condition withMessage(String other) {
        return new Condition(status, reason, other, subject, recheck);
    }

    public Condition polled() {
        return recheckWithin(POLL_INTERVAL);
    }

    public Condition recheckWithin(@Nullable Duration delay) {
        boolean sooner = delay != null && (recheck == null || delay.compareTo(recheck) < 0);
        return sooner ? new Condition(status, reason, message, subject, delay) : this;
    }
}
