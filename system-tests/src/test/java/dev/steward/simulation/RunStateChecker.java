package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.StateMessage;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelEvent;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that {@code paused}, {@code suspended} and {@code retired} are true from the moment that they are reported. */
final class RunStateChecker {
    private final Simulation simulation;
    private final SentEvents sent;

    /** The reports of {@code paused} and of a suspension that no later event has ended. */
    private final Map<ModelUuid, ModelStatus> promises = new HashMap<>();

    /** For each model, the cluster's resource version when its state was first changed, or it was first retired. */
    private final Map<ModelUuid, Long> firstRequests = new HashMap<>();

    RunStateChecker(Simulation simulation) {
        this.simulation = simulation;
        this.sent = simulation.sent;
    }

    void noteSent(Event event) {
        if (event instanceof ModelEvent request
                && (event instanceof ModelStateChanged
                        || event instanceof ModelDying
                        || event instanceof ModelRestored)) {
            promises.remove(request.modelUuid());
            firstRequests.putIfAbsent(request.modelUuid(), simulation.cluster.version());
        }
    }

    /** A report promises nothing if a newer event is on its way, because the provisioner may have read that one. */
    void checkCommitted(StateMessage statement) {
        if (statement instanceof ModelStatus report && hasObservedAll(report)) {
            switch (report.status()) {
                case PAUSED -> promises.put(report.modelUuid(), report);
                case SUSPENDED, RETIRED -> {
                    checkNoPodRuns(report);
                    promises.put(report.modelUuid(), report);
                }
                default -> promises.remove(report.modelUuid());
            }
        }
    }

    /** Checks a write that is no late call. */
    void checkWrite(SimulatedKubernetesWrite write) {
        ModelStatus promise = promises.get(write.by());
        if (promise == null || simulation.retirements.isAccepted(write.by())) {
            return;
        }
        require(!write.startsPods(), "No pod is started in a model that is paused or suspended", write);
        if (promise.status() != ModelStatus.Status.PAUSED) {
            return;
        }
        SimulatedObject target = write.target();
        if (write.isDelete() && target.is(Kind.CLUSTER_ROLE_BINDING)) {
            simulation.reached(SimulationCoverageGoal.TRUST_REVOKED_WHILE_PAUSED);
        } else {
            boolean setsUp =
                    (target.is(Kind.NAMESPACE) || target.isGuardRail()) && !simulation.guardRails.isSetUp(write.by());
            require(write.repoints() || setsUp, "Nothing is written while a model is paused", write);
        }
    }

    /** A person or a late call may start pods at any time. Steward stops those again, as the end state shows. */
    private void checkNoPodRuns(ModelStatus report) {
        List<SimulatedObject> pods = simulation.cluster.find(object -> object.is(Kind.POD)
                && report.modelUuid().equals(object.model)
                && !object.isStray()
                && !((object.parent.scaledBy != null || object.parent.scaledLate)
                        && object.uid > firstRequests.get(object.model)));
        require(pods.isEmpty(), "Suspended is reported only once no pod runs", pods);
    }

    private boolean hasObservedAll(ModelStatus report) {
        String model = report.key();
        return report.observed().getOrDefault("state", 0L) == sent.highestVersion(ModelStateChanged.class, model)
                && report.observed().getOrDefault("dying", 0L)
                        == Math.max(
                                sent.highestVersion(ModelDying.class, model),
                                sent.highestVersion(ModelRestored.class, model))
                && (report.status() != ModelStatus.Status.RETIRED
                        || sent.standingDestroy(model).isPresent());
    }
}
