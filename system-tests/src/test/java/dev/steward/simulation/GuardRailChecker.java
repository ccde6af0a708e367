package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.StateMessage;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.ModelSecret;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks that guard rails come before pods and before {@code available}, and that they end as they were last stated. */
final class GuardRailChecker {
    private final Simulation simulation;

    /** Every version of a model's namespace or guard rail that was ever stored. */
    private final List<SimulatedObject> versions = new ArrayList<>();

    /** A person or a late call has changed these models' guard rails, which Steward learns only afterwards. */
    private final Set<ModelUuid> disturbed = new HashSet<>();

    private final Set<ModelUuid> setUp = new HashSet<>();

    GuardRailChecker(Simulation simulation) {
        this.simulation = simulation;
        simulation.cluster.listeners.add(object -> {
            if (isRailOrNamespace(object)) {
                versions.add(object);
            }
        });
    }

    /** Returns whether the provisioner has stored that the model's first guard rails were in force. */
    boolean isSetUp(ModelUuid model) {
        return setUp.contains(model);
    }

    void noteProvisionerRestored() {
        setUp.clear();
    }

    void noteDisturbed(ModelUuid model) {
        disturbed.add(model);
    }

    void noteWrite(SimulatedKubernetesWrite write, boolean isLate) {
        if (isLate && isRailOrNamespace(write.target())) {
            noteDisturbed(write.by());
        }
        if (write.isDelete() && write.target().isGuardRail()) {
            simulation.reached(SimulationCoverageGoal.GUARD_RAIL_DROPPED);
        }
    }

    /** @param model the {@code created} event that the writing run has read */
    void checkPodStart(ModelCreated model) {
        requireInForce(model, "No pod starts before the guard rails are in force");
    }

    void checkCommitted(StateMessage statement) {
        switch (statement) {
            case ModelWorkloads workloads
            when workloads.guardRails() != null && workloads.guardRails().reason() == null ->
                setUp.add(workloads.modelUuid());
            case ModelStatus report
            when report.status() == ModelStatus.Status.AVAILABLE ->
                requireInForce(
                        simulation
                                .sent
                                .highest(
                                        ModelCreated.class,
                                        report.key(),
                                        event -> event.version()
                                                == report.observed().get("created"))
                                .orElseThrow(),
                        "Available is reported only once the guard rails are in force");
            case ApplicationStatus report
            when Reason.GUARD_RAILS_PENDING.matches(report.reason()) ->
                simulation.reached(SimulationCoverageGoal.PODS_WAIT_FOR_GUARD_RAILS);
            default -> {}
        }
    }

    void checkEndState(ModelCreated model, ModelStatus report) {
        List<ExpectedGuardRail> expected = ExpectedGuardRail.of(model, simulation.defaultNetwork);
        List<SimulatedObject> live = liveIn(model);
        expected.forEach(
                rail -> require(live.stream().anyMatch(rail::isMetBy), "Guard rails end as they are stated", rail));
        live.forEach(object -> require(
                object.is(Kind.SECRET) || expected.stream().anyMatch(rail -> rail.names(object)),
                "A guard rail that is dropped goes",
                object));
        require(report.labels().equals(model.guardRails().labels()), "The report has the model's labels", report);
        for (ModelSecret secret : model.guardRails().secrets()) {
            if (secret.copyFrom() != null) {
                SimulatedObject source =
                        simulation.cluster.get(Kind.SECRET, GuardRailGenerator.SOURCE_NAMESPACE, secret.copyFrom());
                SimulatedObject copy =
                        simulation.cluster.get(Kind.SECRET, model.name().value(), secret.name());
                require(copy.data().equals(source.data()), "A copy follows its source", copy);
                if (source.resourceVersion > copy.uid) {
                    simulation.reached(SimulationCoverageGoal.COPY_FOLLOWS_ITS_SOURCE);
                }
            }
        }
    }

    /** They must be in force now. If something may have changed them since Steward looked, they must have been so before. */
    private void requireInForce(ModelCreated model, String rule) {
        boolean mayHaveChanged = disturbed.contains(model.modelUuid())
                || simulation.retirements.isAccepted(model.modelUuid())
                || simulation.sent.highestVersion(ModelCreated.class, model.key()) > model.version();
        List<SimulatedObject> found = mayHaveChanged
                ? versions.stream()
                        .filter(object -> model.modelUuid().equals(object.model))
                        .toList()
                : liveIn(model);
        ExpectedGuardRail.of(model, simulation.defaultNetwork)
                .forEach(rail -> require(found.stream().anyMatch(rail::isMetBy), rule, rail));
    }

    private List<SimulatedObject> liveIn(ModelCreated model) {
        return simulation.cluster.find(
                object -> isRailOrNamespace(object) && model.modelUuid().equals(object.model) && !object.isStray());
    }

    private static boolean isRailOrNamespace(SimulatedObject object) {
        return object.isGuardRail() || (object.is(Kind.NAMESPACE) && object.model != null);
    }
}
