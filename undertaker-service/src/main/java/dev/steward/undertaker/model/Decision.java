package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a round does for a model. The actions come first, so they rely only on progress that was stored before.
 *
 * @param verdict absent where the last report stands
 * @param failure what kept the round from looking or from acting
 */
public record Decision(
        Progress progress,
        @Nullable Verdict verdict,
        List<Action> actions,
        Next next,
        @Nullable Failure failure) {

    /** When the model is looked at again, unless it is woken or a deadline comes sooner. */
    public enum Next {
        AT_ONCE,
        /** No event or watch tells when the obstacles go. */
        SOON,
        WHEN_WOKEN
    }

    static Decision advance(Progress progress, @Nullable Verdict verdict) {
        return new Decision(progress, verdict, List.of(), Next.AT_ONCE, null);
    }

    static Decision tell(Progress progress, Verdict verdict, Next next) {
        return new Decision(progress, verdict, List.of(), next, null);
    }

    /** Shows the failure, and tries again. */
    public Decision failing(Failure cause) {
        return new Decision(progress, requireNonNull(verdict).failing(cause), List.of(), Next.SOON, cause);
    }

    /** Tries again, for a failure that changes nothing for the reader of the report. */
    Decision retrying(Failure cause) {
        return new Decision(progress, verdict, List.of(), Next.SOON, cause);
    }

    /** Returns whether it could cost data, or says that the model is removed. Such a decision never rests on cached volumes. */
    public boolean needsFreshVolumes() {
        return progress.stage() == Progress.Stage.REMOVED
                || actions.stream()
                        .anyMatch(action ->
                                action instanceof Action.DeleteNamespace || action instanceof Action.DeleteClaim);
    }

    Decision attempting(@Nullable Attempt attempt) {
        return new Decision(progress.attempting(attempt), verdict, actions, next, failure);
    }
}
