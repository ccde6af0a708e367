package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;
import static java.util.Comparator.comparingLong;

import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the settled cluster and the last reports with what the events ask for, as worked out here from the contract. */
final class SimulationEndStateChecker {
    private final Simulation simulation;
    private final SimulatedCluster cluster;
    private final List<Event> events;

    SimulationEndStateChecker(Simulation simulation, List<Event> events) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.events = events;
    }

    void check() {
        createdModels().forEach(this::checkModel);
        highest(ExternalControllerEvent.class, EventHistoryGenerator.EXTERNAL_CONTROLLER.value())
                .ifPresent(this::checkExternalController);
    }

    /** Checks the reports while other parties' finalizers still hold objects that have been deleted. */
    void checkHeldObjects() {
        for (SimulatedObject held :
                cluster.find(object -> object.terminating && object.hasFinalizer && object.model != null)) {
            String model = held.model.value();
            if (isLockedOrReleased(model)) {
                continue;
            }
            if (held.is(Kind.NAMESPACE) && highest(ModelDying.class, model).isPresent()) {
                checkHeldNamespace(held);
            } else if (held.model.equals(held.namespaceOwner)
                    && held.application != null
                    && !held.is(Kind.CLAIM)
                    && standingSpecification(held.applicationKey()).isEmpty()) {
                simulation.reached(SimulationCoverageGoal.APPLICATION_HELD_BY_A_FINALIZER);
                ApplicationStatus report = simulation.lastReportOn(held);
                require(
                        report.status() != ApplicationStatus.Status.REMOVED,
                        "A removal waits for an object that a finalizer holds",
                        report);
            }
        }
    }

    /** Checks, once the retention has passed, that no application which is reported removed still has its specification. */
    void checkExpiry(Predicate<String> keepsSpecification) {
        events.stream()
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

    /** Returns whether any event gives the application a scale. Otherwise its replicas are left to others. */
    boolean isScaleStated(String key) {
        return highest(ApplicationEvent.class, key, event -> scaleOf(event) != null)
                .isPresent();
    }

    /** Returns whether the model is neither locked, dying nor released. */
    boolean isLookedAfter(ModelUuid model) {
        return highest(ModelDying.class, model.value()).isEmpty() && !isLockedOrReleased(model.value());
    }

    private void checkHeldNamespace(SimulatedObject namespace) {
        ModelStatus report = simulation.lastPublished(ModelStatus.class, namespace.model.value());
        if (!highest(ModelCreated.class, report.key()).orElseThrow().isSystem()) {
            simulation.reached(SimulationCoverageGoal.NAMESPACE_HELD_BY_A_FINALIZER);
            require(
                    report.blockers().stream()
                            .anyMatch(blocker -> blocker.kind().equals("Namespace")
                                    && blocker.reason().contains(SimulatedObjectJson.FINALIZER)),
                    "A destroy names the finalizer that holds its namespace",
                    report);
        }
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

    private void checkModel(ModelCreated model) {
        ModelStatus report = simulation.lastPublished(ModelStatus.class, model.key());
        require(report != null, "Every model is reported", model);
        if (highest(ModelReleased.class, model.key()).isPresent()) {
            require(hasEnded(report), "A released model says so", report);
            return;
        }
        highest(MigrationPhaseChanged.class, model.key()).ifPresent(this::checkMigration);
        if (isLockedOrReleased(model.key())) {
            return;
        }
        highest(ModelDying.class, model.key())
                .ifPresentOrElse(dying -> checkDestroy(model, dying, report), () -> checkLivingModel(model, report));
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

    private void checkLivingModel(ModelCreated model, ModelStatus report) {
        String namespace = model.name().value();
        if (cluster.namespace(namespace, model.modelUuid()) == null) {
            require(
                    Reason.NAME_TAKEN.matches(report.reason()) && cluster.get(Kind.NAMESPACE, "", namespace) != null,
                    "A model has its namespace, or names whose it is",
                    report);
        } else {
            require(report.status() == ModelStatus.Status.AVAILABLE, "A model with its namespace is available", report);
            checkApplications(model);
        }
    }

    private void checkDestroy(ModelCreated model, ModelDying dying, ModelStatus report) {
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
                    object -> model.modelUuid().equals(object.model) && !(isStray(object) && object.is(Kind.CLAIM)),
                    "A destroy leaves nothing");
        }
    }

    private void checkSystemModelDestroy(ModelCreated model, ModelDying dying, ModelStatus report) {
        boolean isHosting = createdModels()
                .anyMatch(other -> !other.isSystem()
                        && controllerOf(model).equals(controllerOf(other))
                        && !hasEnded(simulation.lastPublished(ModelStatus.class, other.key())));
        if (Reason.HOSTED_MODELS_REMAIN.matches(report.reason())) {
            simulation.reached(SimulationCoverageGoal.SYSTEM_MODEL_WAITS_FOR_A_HOSTED_ONE);
            require(
                    isHosting && !dying.force(),
                    "A system model waits only for hosted models, and not by force",
                    report);
            if (!simulation.invariants.wasDestroyAccepted(model.modelUuid())
                    && cluster.namespace(model.name().value(), model.modelUuid()) != null) {
                checkApplications(model);
            }
        } else {
            simulation.reached(SimulationCoverageGoal.SYSTEM_MODEL_DEAD);
            require(report.status() == ModelStatus.Status.DEAD, "A system model's destroy ends", report);
            requireNone(
                    object -> model.modelUuid().equals(object.model)
                            && !object.is(Kind.NAMESPACE)
                            && !object.is(Kind.CLAIM),
                    "A dead system model keeps only its namespace and its claims");
        }
    }

    private void checkApplications(ModelCreated model) {
        for (ApplicationName name : EventHistoryGenerator.APPLICATIONS) {
            String key = model.key() + "/" + name;
            ApplicationStatus report = simulation.lastPublished(ApplicationStatus.class, key);
            List<SimulatedObject> objects = cluster.find(object -> object.belongsTo(model.modelUuid(), name));
            ApplicationDesired desired = standingSpecification(key).orElse(null);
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
                    || cluster.find(object -> name.equals(object.application) && isStray(object))
                            .isEmpty()) {
                checkWorkload(model, desired, report);
                checkOtherObjects(model, desired, objects);
            }
        }
    }

    private void checkRemoval(String key, List<SimulatedObject> objects, ApplicationStatus report) {
        Optional<ApplicationRemoved> removal = highest(ApplicationRemoved.class, key);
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
        if (highest(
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
        int scale = highest(
                        ApplicationEvent.class,
                        key,
                        event -> event.version() > removedAt(key) && scaleOf(event) != null)
                .map(SimulationEndStateChecker::scaleOf)
                .orElse(set.scaledBy == null || isScaleStated(key) ? 1 : set.replicas);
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
        Controller controller = controllerOf(model);
        require(
                controller == null
                        ? !JujuAgentConfigSecret.hasController(secret)
                        : JujuAgentConfigSecret.pointsAt(secret, controller),
                "No agent is stranded",
                desired.key());
    }

    private void requireNone(Predicate<SimulatedObject> test, String rule) {
        List<SimulatedObject> found = cluster.find(test);
        require(found.isEmpty(), rule, found);
    }

    private Stream<ModelCreated> createdModels() {
        return EventHistoryGenerator.MODELS.stream()
                .flatMap(model -> highest(ModelCreated.class, model.value()).stream());
    }

    private Controller controllerOf(ModelCreated model) {
        return highest(
                        MigrationPhaseChanged.class,
                        model.key(),
                        event -> event.phase().succeeded())
                .map(MigrationPhaseChanged::target)
                .orElse(model.controller());
    }

    private boolean isLockedOrReleased(String model) {
        return highest(ModelReleased.class, model).isPresent()
                || highest(MigrationPhaseChanged.class, model)
                        .filter(event -> event.phase().running())
                        .isPresent();
    }

    private Optional<ApplicationDesired> standingSpecification(String key) {
        return highest(ApplicationDesired.class, key, event -> event.version() > removedAt(key));
    }

    private long removedAt(String key) {
        return highest(ApplicationRemoved.class, key).map(Event::version).orElse(0L);
    }

    private static boolean hasEnded(ModelStatus report) {
        return report.status() == ModelStatus.Status.RELEASED || report.status() == ModelStatus.Status.REMOVED;
    }

    /**
     * Returns whether the object comes from a create that was given up, and took effect after the namespace's name had passed
     * to another model. Such an object stays if it may hold data, or if its model was released.
     */
    private static boolean isStray(SimulatedObject object) {
        return object.key.kind().isNamespaced() && object.model != null && !object.model.equals(object.namespaceOwner);
    }

    private static Integer scaleOf(ApplicationEvent event) {
        return switch (event) {
            case ApplicationDesired desired -> desired.scale();
            case ApplicationScaled scaled -> Integer.valueOf(scaled.scale());
            default -> null;
        };
    }

    private <E extends Event> Optional<E> highest(Class<E> type, String key) {
        return highest(type, key, _ -> true);
    }

    private <E extends Event> Optional<E> highest(Class<E> type, String key, Predicate<E> test) {
        return events.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .filter(event -> event.key().equals(key) && test.test(event))
                .max(comparingLong(Event::version));
    }
}
