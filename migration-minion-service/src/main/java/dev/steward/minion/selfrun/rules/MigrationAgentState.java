package dev.steward.minion.selfrun.rules;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.minion.migration.rules.MigrationState;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a self-run agent stores in its state file, so that it survives a restart.
 *
 * @param lockedDown the lockdown command has begun, and the unlock command has not succeeded since
 * @param appliedMove the last move that was written to {@code agent.conf}. It is not written again, so later edits stay.
 * @param unsent the answers that Kafka has not yet acknowledged
 */
public record MigrationAgentState(
        @JsonProperty("progress") MigrationState migration,
        @JsonProperty("held") boolean lockedDown,
        @JsonProperty("followed") @Nullable ControllerMove appliedMove,
        List<MigrationReported> unsent) {
    static final MigrationAgentState NONE = new MigrationAgentState(MigrationState.NONE, false, null, List.of());

    /** A successful migration, and the controller that the model has because of it. */
    public record ControllerMove(MigrationId migration, Controller controller) {}

    MigrationAgentState with(MigrationState next) {
        return new MigrationAgentState(next, lockedDown, appliedMove, unsent);
    }

    MigrationAgentState withLockedDown(boolean next) {
        return new MigrationAgentState(migration, next, appliedMove, unsent);
    }

    public MigrationAgentState withAppliedMove(@Nullable ControllerMove move) {
        return new MigrationAgentState(migration, lockedDown, move, unsent);
    }

    MigrationAgentState withUnsent(MigrationReported report) {
        return new MigrationAgentState(
                migration,
                lockedDown,
                appliedMove,
                Stream.concat(unsent.stream(), Stream.of(report)).toList());
    }

    public MigrationAgentState afterSending(MigrationReported report) {
        return new MigrationAgentState(
                migration,
                lockedDown,
                appliedMove,
                unsent.stream().filter(other -> !other.equals(report)).toList());
    }
}
