package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.List;
import java.util.Map;

/** Suspends or retires a running model at a time without faults, and brings it back. It must then be exactly as it was. */
record SuspensionScenario(Simulation simulation, ModelUuid model) {
    void run() {
        SeededRandom random = simulation.random;
        SentEvents sent = simulation.sent;
        List<SimulatedObject> autoscaled = simulation.cluster.find(object ->
                isOwn(object) && object.is(Kind.STATEFUL_SET) && !sent.isScaleStated(object.applicationKey()));
        if (!autoscaled.isEmpty()) {
            autoscaled.forEach(set -> simulation.drift.scale(set, set.replicas + 1, DriftInjector.AUTOSCALER));
            simulation.settle();
            simulation.reached(SimulationCoverageGoal.RESUMED_WITH_AN_AUTOSCALERS_REPLICAS);
        }
        Map<SimulatedObject.Key, Object> before = contents();
        if (random.oneIn(3)) {
            simulation.restoreDatabases();
        }
        boolean retires = random.oneIn(2);
        simulation.send(
                retires
                        ? new ModelDying(
                                model,
                                sent.nextVersion(),
                                false,
                                null,
                                ModelStorage.DESTROY,
                                null,
                                simulation.clock.after(EventHistoryGenerator.LONG_RETIREMENT))
                        : new ModelStateChanged(model, sent.nextVersion(), ModelRunState.SUSPENDED));
        simulation.settleAndCheck();
        if (random.oneIn(2)) {
            simulation.restoreDatabases();
            simulation.reached(SimulationCoverageGoal.RESUMED_AFTER_THE_DATABASES_WERE_RESTORED);
        }
        simulation.send(
                retires
                        ? new ModelRestored(model, sent.nextVersion())
                        : new ModelStateChanged(model, sent.nextVersion(), ModelRunState.RUNNING));
        simulation.settleAndCheck();
        Map<SimulatedObject.Key, Object> after = contents();
        require(
                after.equals(before),
                "Resuming brings back the replicas, the volumes and the passwords",
                before + " became " + after);
    }

    /** Pods are replaced, so only their names count. */
    private Map<SimulatedObject.Key, Object> contents() {
        return simulation.cluster.find(this::isOwn).stream()
                .collect(toMap(
                        object -> object.key,
                        object -> List.of(object.is(Kind.POD) ? 0 : object.uid, object.replicas, object.data())));
    }

    private boolean isOwn(SimulatedObject object) {
        return model.equals(object.model) && !object.isStray();
    }
}
