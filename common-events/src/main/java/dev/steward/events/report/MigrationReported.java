package dev.steward.events.report;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One agent's answer for one phase of a migration.
 *
 * @param success Whether the agent did what the phase asks of it.
 */
public record MigrationReported(
        long sequence,
        Map<String, Long> observed,
        ModelUuid modelUuid,
        MigrationId migrationId,
        Phase phase,
        AgentTag agent,
        boolean success,
        @Nullable String reason,
        String message)
        implements Report {
    public MigrationReported {
        observed = ImmutableCopy.sorted(observed);
        reason = SafeText.reportableOrNull(reason);
        message = SafeText.reportable(message);
    }

    @Override
    public String key() {
        return migrationId + "/" + phase + "/" + agent;
    }

    @Override
    public MigrationReported withSequence(long sequence) {
        return new MigrationReported(
                sequence, observed, modelUuid, migrationId, phase, agent, success, reason, message);
    }
}
