package dev.steward.minion.model;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.value.AgentTag;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a round of logins into answers. */
final class Validation {
    /** A target has failed for good after this many rounds in a row, and this long: other wakes can hurry the rounds. */
    private static final int SETBACKS_BORNE = 8;

    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private Validation() {}

    static Roll after(Roll before, Map<AgentTag, Login> logins, Instant now) {
        Roll.Setbacks earlier = requireNonNullElse(before.setbacks(), new Roll.Setbacks(0, now));
        boolean setback = logins.values().stream()
                .allMatch(login -> login instanceof Login.Failed failed && failed.result() == Login.Result.SETBACK);
        Roll.Setbacks setbacks = setback ? new Roll.Setbacks(earlier.count() + 1, earlier.since()) : null;
        boolean hopeless = setbacks != null
                && setbacks.count() >= SETBACKS_BORNE
                && !now.isBefore(setbacks.since().plus(PATIENCE));
        return new Roll(before.agents(), before.answers(), setbacks)
                .answering(agent -> answer(logins.get(agent), hopeless));
    }

    private static @Nullable Answer answer(@Nullable Login login, boolean hopeless) {
        return switch (login) {
            case Login.Passed _ -> Answer.SUCCESS;
            case Login.Failed failed
            when hopeless || failed.result() == Login.Result.REJECTED -> new Answer(failed.reason(), failed.message());
            case null, default -> null;
        };
    }
}
