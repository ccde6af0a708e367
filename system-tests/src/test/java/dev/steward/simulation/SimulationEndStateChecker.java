package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.simulation.SimulatedObject.Kind;

/** Compares the settled cluster and the last reports with what the events ask for. */
final class SimulationEndStateChecker {
    private final Simulation simulation;
    private final SimulatedCluster cluster;
    private final SentEvents sent;

    SimulationEndStateChecker(Simulation simulation) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.sent = simulation.sent;
    }

    void check() {
        sent.createdModels().forEach(this::checkModel);
        sent.highest(ExternalControllerEvent.class, EventHistoryGenerator.EXTERNAL_CONTROLLER.value())
                .ifPresent(this::checkExternalController);
    }

    private void checkModel(ModelCreated model) {
        ModelStatus report = simulation.lastPublished(ModelStatus.class, model.key());
        require(report != null, "Every model is reported", model);
        if (sent.highest(ModelReleased.class, model.key()).isPresent()) {
            require(DestroyEndStateChecker.hasEnded(report), "A released model says so", report);
            return;
        }
        sent.highest(MigrationPhaseChanged.class, model.key()).ifPresent(this::checkMigration);
        if (sent.isLockedOrReleased(model.key())) {
            return;
        }
        var destroys = new DestroyEndStateChecker(simulation);
        if (simulation.retirements.isAccepted(model.modelUuid())) {
            destroys.checkAccepted(model, report);
        } else {
            sent.standingDestroy(model.key())
                    .ifPresentOrElse(
                            dying -> destroys.checkPending(model, dying, report),
                            () -> checkLivingModel(model, report));
        }
    }

    private void checkLivingModel(ModelCreated model, ModelStatus report) {
        String namespace = model.name().value();
        boolean hasNamespace = cluster.namespace(namespace, model.modelUuid()) != null;
        if (!hasNamespace && Reason.NAME_TAKEN.matches(report.reason())) {
            require(cluster.get(Kind.NAMESPACE, "", namespace) != null, "A name that is reported taken is so", report);
            simulation.adoption.checkNotAdopted(model);
            return;
        }
        require(report.deadline() == null, "A living model has no deadline", report);
        var applications = new ApplicationEndStateChecker(simulation);
        switch (sent.stateOf(model.key())) {
            case RUNNING -> {
                require(hasNamespace, "A model has its namespace, or names whose it is", report);
                require(
                        report.status() == ModelStatus.Status.AVAILABLE,
                        "A model with its namespace is available",
                        report);
                simulation.guardRails.checkEndState(model, report);
                applications.checkRunning(model);
                simulation.retirements.noteSurvivor(model.modelUuid());
            }
            case PAUSED -> {
                require(report.status() == ModelStatus.Status.PAUSED, "A paused model says so", report);
                applications.checkTrustIsRevoked(model);
            }
            case SUSPENDED -> {
                require(report.status() == ModelStatus.Status.SUSPENDED, "A suspended model says so", report);
                applications.checkSuspended(model);
            }
        }
    }

    private void checkMigration(MigrationPhaseChanged last) {
        MigrationStatus report = simulation.lastPublished(MigrationStatus.class, last.key());
        require(
                report.phase() == last.phase()
                        && report.locked() == last.phase().running()
                        && report.outcome() != MigrationStatus.Outcome.PENDING,
                "A migration's last phase is answered",
                report);
    }

    private void checkExternalController(ExternalControllerEvent event) {
        ExternalControllerStatus report = simulation.lastPublished(ExternalControllerStatus.class, event.key());
        require(
                event instanceof ExternalControllerAdded added
                        ? report.status() == ExternalControllerStatus.Status.CONNECTED
                                && report.addresses().equals(added.addresses())
                        : report.status() == ExternalControllerStatus.Status.REMOVED,
                "A controller ends as its highest event says",
                report);
    }
}
