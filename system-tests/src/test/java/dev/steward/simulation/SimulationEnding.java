package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.List;
import java.util.Optional;

/** Plays the end of a history, once the faults have stopped and all has settled. It checks the end state after each part. */
record SimulationEnding(
        Simulation simulation, SimulatedExternalClusterUser others, boolean hasFinalizers, boolean hasDrift) {
    void play() {
        if (hasFinalizers) {
            new HeldObjectChecker(simulation).check();
            others.removeAllFinalizers();
            simulation.settle();
        }
        if (hasDrift) {
            endDrift();
        } else {
            new SimulationEndStateChecker(simulation).check();
        }
        endPausesAndRetirements();
        if (hasDrift) {
            tryOneMoreDrift();
        } else if (simulation.random.oneIn(8)) {
            anyActiveWorkload().ifPresent(set -> new SuspensionScenario(simulation, set.model).run());
        }
    }

    /** What was stored meanwhile must then be applied. A retired model is restored, or its time passes. */
    private void endPausesAndRetirements() {
        SentEvents sent = simulation.sent;
        List<ModelUuid> halted = sent.createdModels()
                .map(ModelCreated::modelUuid)
                .filter(model -> !simulation.isLookedAfter(model)
                        && !simulation.retirements.isAccepted(model)
                        && !sent.isLockedOrReleased(model.value()))
                .toList();
        if (halted.isEmpty()) {
            return;
        }
        simulation.checkReplayAndRestart();
        boolean restores = simulation.random.oneIn(2);
        for (ModelUuid model : halted) {
            if (sent.stateOf(model.value()) != ModelRunState.RUNNING) {
                simulation.send(new ModelStateChanged(model, sent.nextVersion(), ModelRunState.RUNNING));
            }
            if (restores && sent.standingDestroy(model.value()).isPresent()) {
                simulation.send(new ModelRestored(model, sent.nextVersion()));
            }
        }
        if (!restores) {
            simulation.trace(() -> "the long retirements have passed");
            simulation.clock.advanceTo(simulation.clock.after(EventHistoryGenerator.LONG_RETIREMENT));
        }
        simulation.settleAndCheck();
    }

    private void tryOneMoreDrift() {
        if (simulation.random.oneIn(4)) {
            new GuardRailDriftInjector(simulation).injectAndCheckWarning();
        }
        anyActiveWorkload()
                .ifPresent(set ->
                        new DriftScenario(simulation, set, simulation.sent.isScaleStated(set.applicationKey())).run());
        endDrift();
    }

    private Optional<SimulatedObject> anyActiveWorkload() {
        List<SimulatedObject> active = simulation.cluster.find(object -> object.is(Kind.STATEFUL_SET)
                && object.model != null
                && simulation.isLookedAfter(object.model)
                && simulation.lastReportOn(object).status() == ApplicationStatus.Status.ACTIVE);
        return active.isEmpty() ? Optional.empty() : Optional.of(simulation.random.among(active));
    }

    private void endDrift() {
        SimulatedCluster cluster = simulation.cluster;
        simulation.drift.heldClaims().stream()
                .filter(claim -> claim.namespaceOwner.equals(claim.model))
                .map(simulation::lastReportOn)
                .forEach(report -> require(
                        report.status() != ApplicationStatus.Status.ACTIVE,
                        "Active does not last over a deleted claim",
                        report));
        simulation.drift.stop();
        simulation.settleAndCheck();
        cluster.find(object -> object.is(Kind.POD)
                        && object.model != null
                        && !object.isStray()
                        && simulation.isLookedAfter(object.model))
                .forEach(pod -> simulation.warnings.checkPassword(
                        pod,
                        cluster.get(Kind.SECRET, pod.key.namespace(), ResourceNames.configSecret(pod.application))));
    }
}
