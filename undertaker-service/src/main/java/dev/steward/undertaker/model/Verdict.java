package dev.steward.undertaker.model;

import dev.steward.events.report.ModelStatus.Status;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a model stands. */
public record Verdict(Status status, @Nullable String reason, String message, List<Obstacle> obstacles) {
    static Verdict settled(Status status) {
        return new Verdict(status, null, "", List.of());
    }

    static Verdict waiting(String reason, String message) {
        return new Verdict(Status.WAITING, reason, message, List.of());
    }

    Verdict failing(Failure failure) {
        return new Verdict(
                status,
                failure.reason(),
                message + ". " + failure.message(),
                Stream.concat(Stream.of(failure.obstacle()), obstacles.stream()).toList());
    }
}
