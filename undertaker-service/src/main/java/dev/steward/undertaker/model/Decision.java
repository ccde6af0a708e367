package dev.steward.undertaker.model;

import dev.steward.events.report.ModelStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a round does for a model. After either of the first two, another round looks again. */
public sealed interface Decision {
    record Advance(Progress progress) implements Decision {}

    record Act(List<Action> actions) implements Decision {}

    /** There is nothing to do but to say how things stand. */
    record Tell(ModelStatus.Status status, @Nullable String reason, String message, List<Obstacle> obstacles)
            implements Decision {
        static Tell settled(ModelStatus.Status status) {
            return new Tell(status, null, "", List.of());
        }

        static Tell waiting(String reason, String message) {
            return new Tell(ModelStatus.Status.WAITING, reason, message, List.of());
        }

        static Tell blocked(String reason, String message, List<Obstacle> obstacles) {
            return new Tell(ModelStatus.Status.BLOCKED, reason, message, obstacles);
        }

        static Tell destroying(String reason, String message, List<Obstacle> obstacles) {
            return new Tell(ModelStatus.Status.DESTROYING, reason, message, obstacles);
        }
    }

    /** A blocker before it has a time. */
    record Obstacle(String kind, String name, String reason) {}
}
