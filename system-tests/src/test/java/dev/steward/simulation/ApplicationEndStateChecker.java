package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Controller;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Compares a model's settled applications and their last reports with what the events ask for. */
final class ApplicationEndStateChecker {
    private final Simulation simulation;
    private final SimulatedCluster cluster;
    private final SentEvents sent;

    ApplicationEndStateChecker(Simulation simulation) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.sent = simulation.sent;
    }

    void checkRunning(ModelCreated model) {
        for (ApplicationName name : EventHistoryGenerator.APPLICATIONS) {
            String key = model.key() + "/" + name;
            ApplicationStatus report = simulation.lastPublished(ApplicationStatus.class, key);
            List<SimulatedObject> objects = cluster.find(object -> object.belongsTo(model.modelUuid(), name));
            ApplicationDesired desired = sent.standingSpecification(key).orElse(null);
            if (desired == null) {
                checkRemoval(key, objects, report);
            } else if (Reason.EXPIRED.matches(report.reason())) {
                simulation.reached(SimulationCoverageGoal.SPECIFICATION_EXPIRED_WITHOUT_ITS_MODEL);
                require(
                        simulation.invariants.hasExpiredWithoutModel(desired),
                        "Only a specification that waited for its model is reported expired",
                        report);
            } else if (desired.specification().statusOnly()) {
                checkStatusOnly(model, report);
            } else if (!Reason.NAME_TAKEN.matches(report.reason())
                    || cluster.find(object -> name.equals(object.application) && object.isStray())
                            .isEmpty()) {
                checkWorkload(model, desired, report);
                checkOtherObjects(model, desired, objects);
            }
        }
    }

    /** Checks the applications of a model that is suspended or retired. */
    void checkSuspended(ModelCreated model) {
        List<SimulatedObject> running = cluster.find(object -> model.modelUuid().equals(object.model)
                && !object.isStray()
                && (object.is(Kind.POD) || (object.is(Kind.STATEFUL_SET) && object.replicas > 0)));
        require(running.isEmpty(), "A suspended model ends without pods", running);
        for (SimulatedObject set : cluster.all(Kind.STATEFUL_SET, model.name().value())) {
            if (model.modelUuid().equals(set.model) && !set.isStray()) {
                ApplicationStatus report = simulation.lastReportOn(set);
                require(
                        report.status() == ApplicationStatus.Status.SUSPENDED,
                        "A suspended application says so",
                        report);
            }
        }
        checkTrustIsRevoked(model);
    }

    /** This holds in every state of the model. */
    void checkTrustIsRevoked(ModelCreated model) {
        cluster.find(object -> object.is(Kind.CLUSTER_ROLE_BINDING)
                        && model.modelUuid().equals(object.model))
                .forEach(binding -> require(
                        sent.highest(ApplicationDesired.class, binding.applicationKey())
                                .orElseThrow()
                                .specification()
                                .trust(),
                        "Trust is revoked in every state",
                        binding));
    }

    /** Checks, once the retention has passed, that no application which is reported removed still has its specification. */
    void checkExpiry(Predicate<String> keepsSpecification) {
        sent.all().stream()
                .filter(ApplicationDesired.class::isInstance)
                .map(event -> simulation.lastPublished(ApplicationStatus.class, event.key()))
                .filter(report -> report != null && report.status() == ApplicationStatus.Status.REMOVED)
                .forEach(report -> {
                    simulation.reached(SimulationCoverageGoal.SPECIFICATION_EXPIRED_AFTER_ITS_REMOVAL);
                    require(
                            !keepsSpecification.test(report.key()),
                            "A removed application's specification expires",
                            report);
                });
    }

    private void checkRemoval(String key, List<SimulatedObject> objects, ApplicationStatus report) {
        Optional<ApplicationRemoved> removal = sent.highest(ApplicationRemoved.class, key);
        boolean erased = removal.filter(event -> event.storage() == ApplicationStorage.DESTROY)
                .isPresent();
        require(
                objects.stream().allMatch(object -> object.is(Kind.CLAIM) && !erased),
                "A removal leaves nothing but the claims that it keeps",
                objects);
        require(
                removal.isEmpty() || report.status() == ApplicationStatus.Status.REMOVED,
                "A removal is reported",
                report);
        if (sent.highest(
                        ApplicationDesired.class,
                        key,
                        event -> event.specification().statusOnly())
                .isPresent()) {
            simulation.reached(SimulationCoverageGoal.STATUS_ONLY_REMOVED);
        }
    }

    private void checkStatusOnly(ModelCreated model, ApplicationStatus report) {
        SimulatedObject set = cluster.get(
                Kind.STATEFUL_SET, model.name().value(), report.name().value());
        require(
                set == null
                        ? Reason.NO_WORKLOAD.matches(report.reason())
                        : report.status() == ApplicationStatus.Status.ACTIVE && report.readyUnits() == set.replicas,
                "A statusOnly application is reported as the other party's StatefulSet stands",
                report);
    }

    private void checkWorkload(ModelCreated model, ApplicationDesired desired, ApplicationStatus report) {
        String key = desired.key();
        SimulatedObject set = cluster.get(
                Kind.STATEFUL_SET, model.name().value(), desired.name().value());
        require(set != null, "An application has its workload", report);
        int scale = sent.standingScale(key)
                .orElse(set.foreignScale == null || sent.isScaleStated(key) ? 1 : set.foreignScale);
        require(
                report.status() == ApplicationStatus.Status.ACTIVE && report.readyUnits() == scale,
                "An application becomes active",
                report);
        SimulatedPodTemplate stated = SimulatedPodTemplate.of(desired.specification());
        require(
                set.replicas == scale && set.appliedTemplate.equals(stated) && set.template.includes(stated),
                "An application runs as it was last asked to",
                set);
        require(
                set.foreignVariables.stream()
                        .filter(variable -> !stated.variables().contains(variable))
                        .allMatch(DataLossWarningChecker.warning(report, Reason.FOREIGN_CHANGE)::contains),
                "What others have added is named",
                report);
    }

    private void checkOtherObjects(ModelCreated model, ApplicationDesired desired, List<SimulatedObject> objects) {
        Map<Kind, Long> counts =
                objects.stream().collect(Collectors.groupingBy(object -> object.key.kind(), Collectors.counting()));
        require(
                counts.keySet().containsAll(List.of(Kind.SERVICE_ACCOUNT, Kind.ROLE, Kind.ROLE_BINDING, Kind.SECRET))
                        && counts.getOrDefault(Kind.SERVICE, 0L) == 2
                        && counts.getOrDefault(Kind.CONFIG_MAP, 0L)
                                == desired.specification().objects().size(),
                "An application has the objects that it was last asked to",
                objects);
        require(
                counts.containsKey(Kind.CLUSTER_ROLE_BINDING)
                        == desired.specification().trust(),
                "Trust is there exactly if it is asked for",
                objects);
        Map<String, Object> secret = cluster.get(
                        Kind.SECRET, model.name().value(), ResourceNames.configSecret(desired.name()))
                .manifest
                .at("data")
                .fields();
        Controller controller = sent.controllerOf(model);
        require(
                controller == null
                        ? !JujuAgentConfigSecret.hasController(secret)
                        : JujuAgentConfigSecret.pointsAt(secret, controller),
                "No agent is stranded",
                desired.key());
    }
}
