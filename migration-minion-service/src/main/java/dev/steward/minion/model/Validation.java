package dev.steward.minion.model;

import dev.steward.events.value.AgentTag;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a round of logins into answers. */
final class Validation {
    /** A target has failed for good after this many rounds in a row, and this long. */
    private static final int SETBACKS_BORNE = 8;

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private Validation() {}

    static Roll after(Roll before, Map<AgentTag, Login> logins, Instant now) {

        boolean setback = logins.values().stream()
                .allMatch(login -> login instanceof Login.Failed failed && failed.result() == Login.Result.SETBACK);
        Roll roll = setback ? before.setBack(now) : new Roll(before.agents(), before.answers(), null);
        boolean hopeless = roll.isHeldUp(SETBACKS_BORNE, PATIENCE, now);
        return roll.answering(agent -> answer(logins.get(agent), hopeless));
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
