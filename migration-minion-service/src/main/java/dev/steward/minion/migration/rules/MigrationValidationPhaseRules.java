package dev.steward.minion.migration.rules;

import dev.steward.events.value.AgentTag;
import dev.steward.minion.migration.rules.AgentLoginResult.FailureKind;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the results of logins into the agents' answers to VALIDATION. */
public final class MigrationValidationPhaseRules {
    // Transient failures become final once they have lasted for this many consecutive runs and for this long.
    private static final int MAX_RETRIES = 8;
    private static final Duration RETRY_PERIOD = Duration.ofMinutes(5);

    private MigrationValidationPhaseRules() {}

    public static MigrationPhaseResults afterLogins(
            MigrationPhaseResults before, Map<AgentTag, AgentLoginResult> logins, Instant now) {
        boolean allTransient = logins.values().stream().allMatch(login -> login.failedAs(FailureKind.TRANSIENT));
        MigrationPhaseResults results = allTransient ? before.withRetry(now) : before.withoutRetries();
        boolean givingUp = results.hasBeenRetried(MAX_RETRIES, RETRY_PERIOD, now);
        return results.withAnswers(agent -> answer(logins.get(agent), givingUp));
    }

    private static @Nullable AgentAnswer answer(@Nullable AgentLoginResult login, boolean givingUp) {
        return switch (login) {
            case AgentLoginResult.Passed _ -> AgentAnswer.SUCCESS;
            case AgentLoginResult.Failed failed
            when givingUp || failed.kind() == FailureKind.REJECTED ->
                AgentAnswer.failed(failed.reason(), failed.message());
            case null, default -> null;
        };
    }
}
