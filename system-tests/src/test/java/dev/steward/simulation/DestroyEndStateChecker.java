package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelRunState;
import dev.steward.simulation.SimulatedObject.Kind;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Checks how a model ends whose destroy has been requested or accepted. */
final class DestroyEndStateChecker {
    private final Simulation simulation;
    private final SimulatedCluster cluster;
    private final SentEvents sent;

    DestroyEndStateChecker(Simulation simulation) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.sent = simulation.sent;
    }

    /** Checks a destroy that has been neither accepted nor withdrawn. It waits for its time, or for a storage choice. */
    void checkPending(ModelCreated model, ModelDying dying, ModelStatus report) {
        Instant time = simulation.retirements.earliestTimeOf(dying).orElse(null);
        boolean needsChoice = dying.storage() == null
                && cluster.namespace(model.name().value(), model.modelUuid()) != null
                && !cluster.all(Kind.CLAIM, model.name().value()).isEmpty();
        if (Reason.STORAGE_CHOICE_NEEDED.matches(report.reason())) {
            require(needsChoice, "Only a model with claims waits for a choice", report);
        } else {
            require(time != null && !simulation.clock.hasReached(time), "A destroy ends", report);
            require(!needsChoice, "A missing storage choice is reported at once", report);
            require(report.status() == ModelStatus.Status.RETIRED, "A retired model says so", report);
            simulation.reached(SimulationCoverageGoal.ENDS_RETIRED);
        }
        if (time != null) {
            require(
                    report.deadline() != null && !report.deadline().isBefore(time),
                    "A retired model names its time",
                    report);
            new ApplicationEndStateChecker(simulation).checkSuspended(model);
        }
    }

    void checkAccepted(ModelCreated model, ModelStatus report) {
        ModelDying dying = sent.highest(ModelDying.class, model.key()).orElseThrow();
        boolean isRestoredTooLate = sent.standingDestroy(model.key()).isEmpty();
        require(
                report.warnings().stream().anyMatch(warning -> Reason.RESTORE_TOO_LATE.matches(warning.reason()))
                        == isRestoredTooLate,
                "The report says exactly when a restore came too late",
                report);
        if (isRestoredTooLate) {
            simulation.reached(SimulationCoverageGoal.RESTORED_TOO_LATE);
        }
        if (dying.storage() == null && Reason.STORAGE_CHOICE_NEEDED.matches(report.reason())) {
            require(
                    !cluster.all(Kind.CLAIM, model.name().value()).isEmpty(),
                    "Only a model with claims waits for a choice",
                    report);
        } else if (model.isSystem()) {
            checkSystemModelDestroy(model, dying, report);
        } else {
            require(report.status() == ModelStatus.Status.REMOVED && report.reason() == null, "A destroy ends", report);
            requireNone(
                    object -> model.modelUuid().equals(object.model) && !(object.isStray() && object.is(Kind.CLAIM)),
                    "A destroy leaves nothing");
        }
    }

    private void checkSystemModelDestroy(ModelCreated model, ModelDying dying, ModelStatus report) {
        boolean isHosting = sent.createdModels()
                .anyMatch(other -> !other.isSystem()
                        && sent.controllerOf(model).equals(sent.controllerOf(other))
                        && !hasEnded(simulation.lastPublished(ModelStatus.class, other.key())));
        if (Reason.HOSTED_MODELS_REMAIN.matches(report.reason())) {
            simulation.reached(SimulationCoverageGoal.SYSTEM_MODEL_WAITS_FOR_A_HOSTED_ONE);
            require(
                    isHosting && !dying.force(),
                    "A system model waits only for hosted models, and not by force",
                    report);
            if (!simulation.invariants.wasDestroyAccepted(model.modelUuid())
                    && sent.stateOf(model.key()) == ModelRunState.RUNNING
                    && !simulation.retirements.wasEverRetired(model.modelUuid())
                    && cluster.namespace(model.name().value(), model.modelUuid()) != null) {
                new ApplicationEndStateChecker(simulation).checkRunning(model);
            }
        } else {
            simulation.reached(SimulationCoverageGoal.SYSTEM_MODEL_DEAD);
            require(report.status() == ModelStatus.Status.DEAD, "A system model's destroy ends", report);
            requireNone(
                    object -> model.modelUuid().equals(object.model)
                            && !object.is(Kind.NAMESPACE)
                            && !object.isGuardRail()
                            && !object.is(Kind.CLAIM),
                    "A dead system model keeps only its namespace, its guard rails and its claims");
        }
    }

    private void requireNone(Predicate<SimulatedObject> test, String rule) {
        List<SimulatedObject> found = cluster.find(test);
        require(found.isEmpty(), rule, found);
    }

    static boolean hasEnded(ModelStatus report) {
        return report.status() == ModelStatus.Status.RELEASED || report.status() == ModelStatus.Status.REMOVED;
    }
}
