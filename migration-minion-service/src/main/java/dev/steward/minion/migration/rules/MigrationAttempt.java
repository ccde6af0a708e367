package dev.steward.minion.migration.rules;

import static java.util.Objects.requireNonNullElse;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.value.Phase;
import dev.steward.events.version.EventVersionPrecedence;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A summary of the phase changes that share one migration id. A version is 0 if there is no such event.
 *
 * @param latest the event with the highest version
 * @param success the highest event of SUCCESS or a later phase
 * @param begunAt the lowest version of any event
 * @param succeededAt the lowest version of an event of SUCCESS or a later phase
 * @param stoppedAt the highest version of an event whose phase is not {@linkplain Phase#running running}
 */
public record MigrationAttempt(
        MigrationPhaseChanged latest,
        @Nullable MigrationPhaseChanged success,
        long begunAt,
        long succeededAt,
        long stoppedAt,
        boolean aborted) {

    static MigrationAttempt of(MigrationPhaseChanged event) {
        return new MigrationAttempt(event, null, event.version(), 0, 0, false).with(event);
    }

    MigrationAttempt with(MigrationPhaseChanged event) {
        Phase phase = event.phase();
        long version = event.version();
        return new MigrationAttempt(
                EventVersionPrecedence.highest(latest, event),
                phase.succeeded() ? EventVersionPrecedence.highest(success, event) : success,
                Math.min(begunAt, version),
                phase.succeeded() && (success == null || version < succeededAt) ? version : succeededAt,
                phase.running() ? stoppedAt : Math.max(stoppedAt, version),
                aborted || phase.aborted());
    }

    /** Returns the event to act on. A success outranks even a later abort, because agents cannot be called back. */
    public MigrationPhaseChanged effectiveEvent() {
        return requireNonNullElse(success, latest);
    }

    /**
     * Returns whether the attempt needs the model locked. An abort after SUCCESS ends that, although the success stays in
     * effect, because the sender will send no further phase.
     */
    boolean isRunning() {
        return effectiveEvent().phase().running()
                && stoppedAt < effectiveEvent().version();
    }

    public boolean hasSelfRunAgents() {
        return !effectiveEvent().agents().isEmpty();
    }

    boolean isBothSucceededAndAborted() {
        return success != null && aborted;
    }

    /** Returns the phase that agents must answer now, if any. In each phase after SUCCESS they answer SUCCESS. */
    public Optional<Phase> phaseToAnswer() {
        Phase phase = effectiveEvent().phase();
        if (phase.succeeded()) {
            return Optional.of(Phase.SUCCESS);
        }
        return phase == Phase.QUIESCE || phase == Phase.VALIDATION ? Optional.of(phase) : Optional.empty();
    }
}
