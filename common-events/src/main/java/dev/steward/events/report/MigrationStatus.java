package dev.steward.events.report;

import dev.steward.events.SafeText;
import dev.steward.events.check.ImmutableCopy;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.JsonEnum;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The state of a model's migration, over all its agents.
 *
 * @param locked Whether every service has stopped changing the model.
 * @param outcome The result of this phase.
 * @param waitingFor Services and agents that have yet to answer, by name.
 * @param failed Agents that answered with a failure.
 */
public record MigrationStatus(
        long sequence,
        Map<String, Long> observed,
        ModelUuid modelUuid,
        MigrationId migrationId,
        Phase phase,
        boolean locked,
        Outcome outcome,
        @Nullable String reason,
        String message,
        List<String> waitingFor,
        List<Failure> failed)
        implements Report {
    public enum Outcome implements JsonEnum {
        PENDING,
        SUCCEEDED,
        FAILED
    }

    /** Why one agent failed. */
    public record Failure(AgentTag agent, String message) {
        public Failure {
            message = SafeText.reportable(message);
        }
    }

    public MigrationStatus {
        observed = ImmutableCopy.sorted(observed);
        reason = SafeText.reportableOrNull(reason);
        message = SafeText.reportable(message);
        waitingFor = ImmutableCopy.texts(waitingFor);
        failed = ImmutableCopy.list(failed);
    }

    @Override
    public String key() {
        return modelUuid.value();
    }

    @Override
    public MigrationStatus withSequence(long sequence) {
        return new MigrationStatus(
                sequence,
                observed,
                modelUuid,
                migrationId,
                phase,
                locked,
                outcome,
                reason,
                message,
                waitingFor,
                failed);
    }
}
