package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.simulation.SimulatedObject.Kind;

/** Checks the settled reports while other parties' finalizers still hold objects that have been deleted. */
final class HeldObjectChecker {
    private final Simulation simulation;
    private final SimulatedCluster cluster;
    private final SentEvents sent;

    HeldObjectChecker(Simulation simulation) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.sent = simulation.sent;
    }

    void check() {
        for (SimulatedObject held :
                cluster.find(object -> object.terminating && object.hasFinalizer && object.model != null)) {
            String model = held.model.value();
            if (sent.isLockedOrReleased(model)) {
                continue;
            }
            if (held.is(Kind.NAMESPACE) && simulation.retirements.isAccepted(held.model)) {
                checkHeldNamespace(held);
            } else if (held.model.equals(held.namespaceOwner)
                    && held.application != null
                    && !held.is(Kind.CLAIM)
                    && sent.standingSpecification(held.applicationKey()).isEmpty()) {
                simulation.reached(SimulationCoverageGoal.APPLICATION_HELD_BY_A_FINALIZER);
                ApplicationStatus report = simulation.lastReportOn(held);
                require(
                        report.status() != ApplicationStatus.Status.REMOVED,
                        "A removal waits for an object that a finalizer holds",
                        report);
            }
        }
    }

    private void checkHeldNamespace(SimulatedObject namespace) {
        ModelStatus report = simulation.lastPublished(ModelStatus.class, namespace.model.value());
        if (!sent.highest(ModelCreated.class, report.key()).orElseThrow().isSystem()) {
            simulation.reached(SimulationCoverageGoal.NAMESPACE_HELD_BY_A_FINALIZER);
            require(
                    report.blockers().stream()
                            .anyMatch(blocker -> blocker.kind().equals("Namespace")
                                    && blocker.reason().contains(SimulatedObjectJson.FINALIZER)),
                    "A destroy names the finalizer that holds its namespace",
                    report);
        }
    }
}
