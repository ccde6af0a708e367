package dev.steward.events.report;

import dev.steward.events.Text;
import dev.steward.events.check.Copy;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Keyword;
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
    public enum Outcome implements Keyword {
        PENDING,
        SUCCEEDED,
        FAILED
    }

    /** Why one agent failed. */
    public record Failure(AgentTag agent, String message) {
        public Failure {
            message = Text.reportable(message);
        }
    }

    public MigrationStatus {
        observed = Copy.sorted(observed);
        reason = Text.reportableOrNull(reason);
        message = Text.reportable(message);
        waitingFor = Copy.texts(waitingFor);
        failed = Copy.list(failed);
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
