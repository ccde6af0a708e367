package dev.steward.minion.model;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.value.Phase;
import java.util.Optional;

/** A model's current migration. */
public record Migration(MigrationPhaseChanged latest, Ending ending) {

    /** Agents cannot be called back, so success outranks whatever else was said. */
    MigrationPhaseChanged standing() {
        return requireNonNullElse(ending.success(), latest);
    }

    /** A sender that has aborted sends no later phase, so an abort lifts the lock even where it is outranked. */
    boolean isRunning() {
        return standing().phase().running() && ending.abortedAt() < standing().version();
    }

    public boolean listsAgents() {
        return !standing().agents().isEmpty();
    }

    boolean isConflicting() {
        return ending.success() != null && ending.abortedAt() != 0;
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
