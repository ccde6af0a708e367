package dev.steward.provisioner.model;

import dev.steward.events.report.ApplicationStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a round does for an application. After either of the first two, another round looks again. */
public sealed interface Decision {
    record Advance(Stage stage) implements Decision {}

    record Act(List<Action> actions) implements Decision {}

    /** There is nothing to do but to say how things stand. */
    record Tell(ApplicationStatus.Status status, @Nullable String reason, String message) implements Decision {
        static Tell waiting(String reason, String message) {
            return new Tell(ApplicationStatus.Status.WAITING, reason, message);
        }

        static Tell blocked(String reason, String message) {
            return new Tell(ApplicationStatus.Status.BLOCKED, reason, message);
        }

        public static Tell error(String reason, String message) {
            return new Tell(ApplicationStatus.Status.ERROR, reason, message);
        }

        public boolean isSettled() {
            return status == ApplicationStatus.Status.ACTIVE || status == ApplicationStatus.Status.REMOVED;
        }
    }
}
