package dev.steward.provisioner.model;

import dev.steward.events.report.ApplicationStatus.Status;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a round does for an application. After either of the first two, another round looks again. */
public sealed interface Decision {
    record Advance(ApplicationProgress progress) implements Decision {}

    record Act(List<Action> actions) implements Decision {
        /** Nothing if there is nothing to do. */
        static Optional<Decision> ifAny(Stream<? extends Action> actions) {
            List<Action> all = actions.map(Action.class::cast).toList();
            return all.isEmpty() ? Optional.empty() : Optional.of(new Act(all));
        }
    }

    /**
     * There is nothing to do but to say how things stand.
     *
     * @param recheck when to look again, where no event or watch will tell of the change
     */
    record Tell(
            Status status,
            @Nullable String reason,
            String message,
            @Nullable Duration recheck) implements Decision {
        /** For other parties' objects, which are not watched. */
        private static final Duration UNWATCHED = Duration.ofSeconds(5);

        static Tell settled(Status status, String message) {
            return new Tell(status, null, message, null);
        }

        static Tell waiting(String reason, String message) {
            return new Tell(Status.WAITING, reason, message, null);
        }

        static Tell blocked(String reason, String message) {
            return new Tell(Status.BLOCKED, reason, message, null);
        }

        public static Tell error(String reason, String message) {
            return new Tell(Status.ERROR, reason, message, null);
        }

        Tell terminating() {
            return new Tell(Status.TERMINATING, reason, message, recheck);
        }

        public Tell unwatched() {
            return recheckWithin(UNWATCHED);
        }

        Tell recheckWithin(@Nullable Duration delay) {
            boolean sooner = delay != null && (recheck == null || delay.compareTo(recheck) < 0);
            return sooner ? new Tell(status, reason, message, delay) : this;
        }
    }
}
