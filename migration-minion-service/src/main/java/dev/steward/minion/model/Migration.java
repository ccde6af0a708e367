package dev.steward.minion.model;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.value.Phase;
import dev.steward.events.version.VersionRules;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the sender has said about one migration. Its versions are 0 where there is no such event.
 *
 * @param latest its highest event
 * @param success its highest event of SUCCESS or a later phase
 * @param begunAt the version of its lowest event
 * @param succeededAt the version of its lowest event of SUCCESS or a later phase
 * @param stoppedAt the version of its highest event of a phase that is not running
 */
public record Migration(
        MigrationPhaseChanged latest,
        @Nullable MigrationPhaseChanged success,
        long begunAt,
        long succeededAt,
        long stoppedAt,
        boolean aborted) {

    static Migration of(MigrationPhaseChanged event) {
        return new Migration(event, null, event.version(), 0, 0, false).with(event);
    }

    Migration with(MigrationPhaseChanged event) {
        Phase phase = event.phase();
        long version = event.version();
        return new Migration(
                VersionRules.highest(latest, event),
                phase.succeeded() ? VersionRules.highest(success, event) : success,
                Math.min(begunAt, version),
                phase.succeeded() && (success == null || version < succeededAt) ? version : succeededAt,
                phase.running() ? stoppedAt : Math.max(stoppedAt, version),
                aborted || phase.aborted());
    }

    /** Agents cannot be called back, so success outranks whatever else was said. */
    MigrationPhaseChanged standing() {
        return requireNonNullElse(success, latest);
    }

    /** A sender that has stopped sends no later phase, so that lifts the lock even where success outranks it. */
    boolean isRunning() {
        return standing().phase().running() && stoppedAt < standing().version();
    }

    public boolean listsAgents() {
        return !standing().agents().isEmpty();
    }

    boolean isConflicting() {
        return success != null && aborted;
    }

    /** The phase that agents must answer now, if any. Each phase after SUCCESS stands in for a missed SUCCESS. */
    public Optional<Phase> asked() {
        Phase phase = standing().phase();
        if (phase.succeeded()) {
            return Optional.of(Phase.SUCCESS);
        }
        return phase == Phase.QUIESCE || phase == Phase.VALIDATION ? Optional.of(phase) : Optional.empty();
    }
}
