package dev.steward.undertaker.model.rules;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model's next step. */
public sealed interface ModelLifecyclePlan {
    /**
     * Reads the model from Kubernetes and plans again.
     *
     * @param timeLimit set where force has a deadline to meet. It also covers a further read that the next plan asks for.
     */
    record Observe(ClusterReadRequest request, @Nullable Duration timeLimit) implements ModelLifecyclePlan {}

    /** A plan that ends the run. Its state is stored, and its condition is reported. */
    sealed interface Terminal extends ModelLifecyclePlan {
        ModelLifecycleState state();

        /** Returns null if the last report stands. */
        @Nullable
        ModelCondition condition();

        Terminal withState(ModelLifecycleState next);

        default List<ModelCleanupAction> actions() {
            return List.of();
        }

        /** Returns what kept the run from reading or writing, if anything did. */
        default @Nullable KubernetesCallFailure failure() {
            return null;
        }
    }

    /** Stores the state, before any write that relies on it, and runs again at once. */
    record Store(ModelLifecycleState state, @Nullable ModelCondition condition) implements Terminal {
        @Override
        public Store withState(ModelLifecycleState next) {
            return new Store(next, condition);
        }
    }

    /**
     * Stores the state and reports nothing. Intake wakes the model when it has read the acceptance back. Until then a lost
     * database would take the acceptance with it, and a restore could still win.
     */
    record AwaitAcceptance(ModelLifecycleState state) implements Terminal {
        @Override
        public @Nullable ModelCondition condition() {
            return null;
        }

        @Override
        public AwaitAcceptance withState(ModelLifecycleState next) {
            return new AwaitAcceptance(next);
        }
    }

    /**
     * Writes to Kubernetes and runs again at once. The writes are made before the state is stored, so they may rely only
     * on what an earlier run has stored.
     *
     * @param timeLimit set where force has a deadline to meet
     */
    record Write(
            ModelLifecycleState state,
            ModelCondition condition,
            List<ModelCleanupAction> actions,
            @Nullable Duration timeLimit)
            implements Terminal {
        @Override
        public Write withState(ModelLifecycleState next) {
            return new Write(next, condition, actions, timeLimit);
        }

        /** Returns the plan that takes this one's place if the writes fail. */
        public Report failed(KubernetesCallFailure failure) {
            return Report.withFailureShown(failure, state, condition);
        }
    }

    /** There is nothing to do but to report the condition and to wait. */
    record Report(
            ModelLifecycleState state,
            ModelCondition condition,
            Recheck recheck,
            @Nullable KubernetesCallFailure failure)
            implements Terminal {
        static Report of(ModelLifecycleState state, ModelCondition condition, Recheck recheck) {
            return new Report(state, condition, recheck, null);
        }

        /** Returns a plan that adds the failure to the condition and tries again. */
        static Report withFailureShown(
                KubernetesCallFailure failure, ModelLifecycleState state, ModelCondition condition) {
            return withFailureHidden(failure, state, condition.withFailure(failure));
        }

        /** Returns a plan that reports the condition unchanged and tries again. */
        static Report withFailureHidden(
                KubernetesCallFailure failure, ModelLifecycleState state, ModelCondition condition) {
            return new Report(state, condition, Recheck.POLL, failure);
        }

        @Override
        public Report withState(ModelLifecycleState next) {
            return new Report(next, condition, recheck, failure);
        }
    }

    /** When a model that waits is reconciled again. A wake, the end of a retirement or the deadline of force may come sooner. */
    enum Recheck {
        /** The model is polled, because no event or watch tells when its blockers go. */
        POLL,
        WHEN_WOKEN
    }
}
