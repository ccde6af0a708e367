package dev.steward.undertaker.model.rules;

import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.internal.ModelWorkloads.ObeyedRunState;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.version.EventVersionPrecedence;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Compares the state that a model is to be in with the one that the provisioner has obeyed. */
record ModelRunStateRules(ModelLifecyclePlanningContext context) {
    private static final ObeyedRunState NEVER_ASKED = new ObeyedRunState(0, 0, List.of());

    /** Returns the model's own state, unless it is retired. */
    ModelRunState wanted() {
        ModelStateChanged changed = context.events().stateChanged();
        if (context.state().retiredVersion() != null) {
            return ModelRunState.SUSPENDED;
        }
        return changed == null ? ModelRunState.RUNNING : changed.state();
    }

    /** Returns what the model waits for, or nothing once it is in the wanted state. */
    Optional<ModelCondition> transition() {
        if (!context.provisionerDeployed()) {
            return Optional.empty();
        }
        if (!isAcknowledged()) {
            return Optional.of(awaitingProvisioner());
        }
        return switch (wanted()) {
            case RUNNING ->
                context.state().podsStopped() && context.events().isLocked()
                        ? Optional.of(blockedByLock("resumes"))
                        : Optional.empty();
            case PAUSED -> Optional.empty();
            case SUSPENDED -> obeyed().stillRunning().isEmpty() ? Optional.empty() : Optional.of(awaitingPods());
        };
    }

    /** Notes whether pods may have been stopped and not started again. Neither can happen under a lock. */
    ModelLifecycleState updatedState() {
        ModelLifecycleState state = context.state();
        if (!context.provisionerDeployed() || context.events().isLocked()) {
            return state;
        }
        return switch (wanted()) {
            case RUNNING -> isAcknowledged() ? state.withPodsStopped(false) : state;
            case PAUSED -> state;
            case SUSPENDED -> state.withPodsStopped(true);
        };
    }

    /** The provisioner may have read a newer state already. A model that runs is not resuming because of that. */
    private boolean isAcknowledged() {
        ObeyedRunState obeyed = obeyed();
        long stateVersion = EventVersionPrecedence.version(context.events().stateChanged());
        return obeyed.retiredVersion()
                        == Objects.requireNonNullElse(context.state().retiredVersion(), 0L)
                && (obeyed.stateVersion() == stateVersion
                        || (obeyed.stateVersion() > stateVersion && wanted() == ModelRunState.RUNNING));
    }

    private ObeyedRunState obeyed() {
        return Optional.ofNullable(context.events().workloads())
                .map(ModelWorkloads::runState)
                .orElse(NEVER_ASKED);
    }

    private ModelCondition awaitingProvisioner() {
        return switch (wanted()) {
            case RUNNING -> ModelCondition.awaitingProvisioner(Reason.RESUMING, "resume the model");
            case PAUSED -> ModelCondition.awaitingProvisioner(Reason.PAUSING, "pause the model");
            case SUSPENDED -> ModelCondition.awaitingProvisioner(Reason.SUSPENDING, "suspend the model");
        };
    }

    private ModelCondition awaitingPods() {
        if (context.events().isLocked()) {
            return blockedByLock("is suspended");
        }
        return new ModelCondition(
                Status.WAITING,
                Reason.SUSPENDING,
                "Waiting for the applications to stop",
                obeyed().stillRunning().stream()
                        .map(name -> new ModelDestroyBlocker(
                                ModelEmptinessCheck.APPLICATION, name.value(), "has not stopped yet"))
                        .toList());
    }

    private ModelCondition blockedByLock(String step) {
        return ModelCondition.migrationLock(
                Status.BLOCKED,
                "The model is being migrated, and " + step + " afterwards",
                context.events().name());
    }
}
