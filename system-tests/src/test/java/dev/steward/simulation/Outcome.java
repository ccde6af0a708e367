package dev.steward.simulation;

import static dev.steward.simulation.Invariants.require;
import static java.util.Comparator.comparingLong;

import dev.steward.events.StateMessage;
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
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.Thing.Kind;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Holds the settled cluster and the last reports against what the events ask for, worked out here from the contract. */
record Outcome(List<Event> events, SimulatedCluster cluster, BiFunction<Class<?>, String, StateMessage> last) {
    void check() {
        History.MODELS.forEach(
                model -> highest(ModelCreated.class, model.value(), _ -> true).ifPresent(this::checkModel));
        highest(ExternalControllerEvent.class, History.PEER.value(), _ -> true).ifPresent(event -> {
            var report = (ExternalControllerStatus) last.apply(ExternalControllerStatus.class, event.key());
            require(
                    event instanceof ExternalControllerAdded added
                            ? report.status() == ExternalControllerStatus.Status.CONNECTED
                                    && report.addresses().equals(added.addresses())
                            : report.status() == ExternalControllerStatus.Status.REMOVED,
                    "A controller ends as its highest event says",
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
        return highest(ModelDying.class, model.value(), _ -> true).isEmpty()
                && highest(ModelReleased.class, model.value(), _ -> true).isEmpty()
                && highest(MigrationPhaseChanged.class, model.value(), _ -> true)
                        .filter(event -> event.phase().running())
                        .isEmpty();
    }

    private void checkModel(ModelCreated model) {
        var report = (ModelStatus) last.apply(ModelStatus.class, model.key());
        require(report != null, "Every model is reported", model);
        MigrationPhaseChanged phase =
                highest(MigrationPhaseChanged.class, model.key(), _ -> true).orElse(null);
        if (highest(ModelReleased.class, model.key(), _ -> true).isPresent()) {
            require(
                    report.status() == ModelStatus.Status.RELEASED || report.status() == ModelStatus.Status.REMOVED,
                    "A released model says so",
                    report);
            return;
        }
        if (phase != null) {
            var migration = (MigrationStatus) last.apply(MigrationStatus.class, model.key());
            require(
                    migration.phase() == phase.phase()
                            && migration.locked() == phase.phase().running()
                            && migration.outcome() != MigrationStatus.Outcome.PENDING,
                    "A migration's last phase is answered",
                    migration);
            if (migration.locked()) {
                return;
            }
        }
        String home = model.name().value();
        ModelDying dying = highest(ModelDying.class, model.key(), _ -> true).orElse(null);
        if (dying != null && dying.storage() == null && "StorageChoiceNeeded".equals(report.reason())) {
            require(!cluster.all(Kind.CLAIM, home).isEmpty(), "Only a model with claims waits for a choice", report);
        } else if (dying != null) {
            require(report.status() == ModelStatus.Status.REMOVED && report.reason() == null, "A destroy ends", report);
            cluster.things
                    .values()
                    .forEach(thing -> require(
                            !model.modelUuid().equals(thing.model) || (isStray(thing) && thing.is(Kind.CLAIM)),
                            "A destroy leaves nothing",
                            thing));
        } else if (cluster.namespace(home, model.modelUuid()) == null) {
            require(
                    "NameTaken".equals(report.reason()) && cluster.get(Kind.NAMESPACE, "", home) != null,
                    "A model has its namespace, or names whose it is",
                    report);
        } else {
            require(report.status() == ModelStatus.Status.AVAILABLE, "A model with its namespace is available", report);
            Controller controller = highest(
                            MigrationPhaseChanged.class,
                            model.key(),
                            event -> event.phase().succeeded())
                    .map(MigrationPhaseChanged::target)
                    .orElse(model.controller());
            History.APPLICATIONS.forEach(name -> checkApplication(model, name, controller));
        }
    }

    private void checkApplication(ModelCreated model, ApplicationName name, Controller controller) {
        String key = model.key() + "/" + name;
        long removedAt = highest(ApplicationRemoved.class, key, _ -> true)
                .map(Event::version)
                .orElse(0L);
        ApplicationDesired desired = highest(ApplicationDesired.class, key, event -> event.version() > removedAt)
                .orElse(null);
        var report = (ApplicationStatus) last.apply(ApplicationStatus.class, key);
        List<Thing> things = cluster.things.values().stream()
                .filter(thing -> model.modelUuid().equals(thing.model) && name.equals(thing.application))
                .toList();
        if (desired == null) {
            boolean erased = highest(ApplicationRemoved.class, key, _ -> true)
                    .filter(event -> event.storage() == ApplicationStorage.DESTROY)
                    .isPresent();
            require(
                    things.stream().allMatch(thing -> thing.is(Kind.CLAIM) && !erased),
                    "A removal leaves nothing but the claims that it keeps",
                    things);
            require(
                    removedAt == 0 || report.status() == ApplicationStatus.Status.REMOVED,
                    "A removal is reported",
                    report);
            return;
        }
        if ("NameTaken".equals(report.reason())
                && cluster.things.values().stream()
                        .anyMatch(thing -> name.equals(thing.application) && isStray(thing))) {
            return;
        }
        Thing set = cluster.get(Kind.STATEFUL_SET, model.name().value(), name.value());
        require(set != null, "An application has its workload", report);
        int scale = highest(ApplicationEvent.class, key, event -> event.version() > removedAt && scaleOf(event) != null)
                .map(Outcome::scaleOf)
                .orElse(set.scaledBy == null || isScaleStated(key) ? 1 : set.replicas);
        require(
                report.status() == ApplicationStatus.Status.ACTIVE && report.readyUnits() == scale,
                "An application becomes active",
                report);
        require(
                set.replicas == scale
                        && set.specification.equals(desired.specification())
                        && set.template.fulfils(set.specification),
                "An application runs as it was last asked to",
                set);
        require(
                set.theirVariables.stream()
                        .filter(variable ->
                                !Template.of(set.specification).variables().contains(variable))
                        .allMatch(WarningWitness.warning(report, "ForeignChange")::contains),
                "What others have added is named",
                report);
        require(
                things.stream().anyMatch(thing -> thing.is(Kind.SERVICE_ACCOUNT))
                        && things.stream()
                                        .filter(thing -> thing.is(Kind.CONFIG_MAP))
                                        .count()
                                == set.specification.objects().size(),
                "An application has the objects that it was last asked to",
                things);
        require(
                things.stream().anyMatch(thing -> thing.is(Kind.CLUSTER_ROLE_BINDING))
                        == desired.specification().trust(),
                "Trust is there exactly if it is asked for",
                things);
        require(
                Objects.equals(controller, cluster.get(Kind.SECRET, model.name().value(), name.value()).controller),
                "No agent is stranded",
                key);
    }

    /** From a create that was given up, and landed after the namespace's name had passed to another model. It stays if it may hold data, or its model was released. */
    private boolean isStray(Thing thing) {
        return !thing.key.namespace().isEmpty() && thing.model != null && !thing.model.equals(thing.homeOf);
    }

    private static Integer scaleOf(ApplicationEvent event) {
        return event instanceof ApplicationDesired desired
                ? desired.scale()
                : event instanceof ApplicationScaled scaled ? (Integer) scaled.scale() : null;
    }

    private <E extends Event> Optional<E> highest(Class<E> type, String key, Predicate<E> test) {
        return events.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .filter(event -> event.key().equals(key) && test.test(event))
                .max(comparingLong(Event::version));
    }
}
