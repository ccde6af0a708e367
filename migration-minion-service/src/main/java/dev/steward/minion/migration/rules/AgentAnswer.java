package dev.steward.minion.migration.rules;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import org.jspecify.annotations.Nullable;

/**
 * An agent's result for one phase of a migration. An agent never changes its answer.
 *
 * @param failure the reason code, or null for a success. It is text, because other people's agents have their own codes.
 */
public record AgentAnswer(@Nullable String failure, String message) {
    public static final AgentAnswer SUCCESS = new AgentAnswer(null, "");

    public static AgentAnswer failed(Reason reason, String message) {
        return new AgentAnswer(reason.code(), message);
    }

    public static AgentAnswer of(MigrationReported report) {
        return new AgentAnswer(
                report.success() ? null : requireNonNullElse(report.reason(), "Failed"), report.message());
    }

    public boolean succeeded() {
        return failure == null;
    }

    /** Returns the report that publishes this answer for the model's current migration attempt. */
    public MigrationReported toReport(long sequence, DesiredMigration desired, Phase phase, AgentTag agent) {
        MigrationPhaseChanged event = desired.currentAttempt().orElseThrow().latest();
        return new MigrationReported(
                sequence,
                desired.observedVersions(),
                event.modelUuid(),
                event.migrationId(),
                phase,
                agent,
                succeeded(),
                failure,
                message);
    }
}
