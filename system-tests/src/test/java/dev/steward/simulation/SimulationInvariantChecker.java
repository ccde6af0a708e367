package dev.steward.simulation;

import dev.steward.events.Message;
import dev.steward.events.StateMessage;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.SimulatedObject.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Checks what must hold at every step. It knows what the sender has said and what the cluster holds, but none of the rules. */
final class SimulationInvariantChecker {
    /** An application that has exactly so many pods, all ready and with this restart token and this image. */
    private record Running(String application, String token, String image, int scale) {}

    private final Simulation simulation;
    private final SimulatedCluster cluster;
    private final SentEvents sent;
    private final Supplier<List<Message>> storedByUndertaker;
    private final Map<String, Running> running = new HashMap<>();
    private final Map<Running, Long> ranUntil = new HashMap<>();
    /** The scales at which another party's StatefulSet has had all its pods ready. */
    private final Set<Integer> foreignScales = new HashSet<>();

    private final Set<ModelUuid> locked = new HashSet<>();
    private final Set<ModelUuid> acceptedDestroys = new HashSet<>();
    private final Set<ApplicationDesired> expiredWithoutModel = new HashSet<>();
    private final Map<String, Boolean> answers = new HashMap<>();

    SimulationInvariantChecker(Simulation simulation, Supplier<List<Message>> storedByUndertaker) {
        this.simulation = simulation;
        this.cluster = simulation.cluster;
        this.sent = simulation.sent;
        this.storedByUndertaker = storedByUndertaker;
        cluster.listeners.add(this::noteChange);
    }

    static void require(boolean holds, String rule, Object about) {
        if (!holds) {
            throw new AssertionError(rule + ": " + about);
        }
    }

    /** Kubernetes cannot refuse a call for having been given up, so a late one may take effect under a lock. */
    void checkWrite(SimulatedKubernetesWrite write, boolean isLate) {
        SimulatedObject target = write.target();
        require(isLate || write.repoints() || !locked.contains(write.by()), "Nothing is written under a lock", write);
        require(
                !EventHistoryGenerator.STATUS_ONLY.equals(target.application),
                "Nothing is written for a statusOnly application",
                write);
        boolean isCleanup =
                target.is(Kind.VOLUME) || target.isClaimQuota() || (target.is(Kind.NAMESPACE) && write.isDelete());
        require(!isCleanup || !isSystem(write.by()), "A system model's namespace and volumes are never touched", write);
        require(!isCleanup || isBeingDestroyed(write.by()), "Nothing is cleaned up before the destroy is final", write);
        if (write.read() == null) {
            return;
        }
        if (write.adopts()) {
            simulation.adoption.checkAdoption(write);
            return;
        }
        SimulatedObject labelled = target.is(Kind.VOLUME) ? target.parent : target;
        require(
                write.by().equals(labelled.model)
                        || (labelled.is(Kind.CLAIM) && write.by().equals(labelled.namespaceOwner)),
                "Only a model's own objects are changed",
                write);
        if (write.isDelete() && (target.is(Kind.STATEFUL_SET) || target.is(Kind.SECRET) || target.is(Kind.NAMESPACE))) {
            require(
                    isBeingDestroyed(write.by()) || isRemoved(target, _ -> true),
                    "Nothing is taken down unasked",
                    write);
        }
    }

    /** Checks a write of a run that has seen a deleted claim, whose data goes when its pod does. */
    void checkSparesPod(SimulatedKubernetesWrite write, SimulatedObject claim) {
        SimulatedObject read = write.read();
        boolean takesThePod = read != null
                && switch (read.key.kind()) {
                    case POD -> write.isDelete() && read.ordinal == claim.ordinal;
                    case STATEFUL_SET ->
                        write.isDelete()
                                || !write.next().template.equals(read.template)
                                || (write.next().replicas <= claim.ordinal && claim.ordinal < read.replicas);
                    default -> false;
                };
        require(
                !takesThePod || isBeingDestroyed(write.by()) || isErasedByRemoval(claim),
                "No pod is taken that holds a deleted claim",
                write);
    }

    void checkErased(SimulatedObject volume) {
        SimulatedObject claim = volume.parent;
        boolean isErasedByDestroy = !isSystem(claim.namespaceOwner)
                && isBeingDestroyed(claim.namespaceOwner)
                && isDying(claim.namespaceOwner, dying -> dying.storage() == ModelStorage.DESTROY);
        require(isErasedByDestroy || isErasedByRemoval(claim), "No data is erased unasked", claim);
    }

    /**
     * Checks a report that differs from the last one. The cache lags, so {@code active} may tell of a moment that has passed,
     * but not of one before the provisioner's last write to the StatefulSet.
     *
     * @param versionAtStart the cluster's resource version when the run began
     */
    void checkNewReport(ApplicationStatus report, Specification specification, long lastWrite, long versionAtStart) {
        if (report.status() == ApplicationStatus.Status.REMOVED) {
            List<SimulatedObject> remaining = cluster.find(object -> object.belongsTo(report.modelUuid(), report.name())
                    && report.modelUuid().equals(object.namespaceOwner)
                    && !object.is(Kind.CLAIM)
                    && object.uid <= versionAtStart);
            require(remaining.isEmpty(), "An application is reported removed only when it is so", remaining);
        } else if (report.status() == ApplicationStatus.Status.ACTIVE) {
            require(
                    hasRunAsReported(report, specification, lastWrite),
                    "Active is reported only when it is so",
                    report);
        }
    }

    void checkCommitted(StateMessage statement) {
        switch (statement) {
            case MigrationStatus status when status.locked() -> locked.add(status.modelUuid());
            case ModelMigrationLock lock when !lock.locked() -> locked.remove(lock.modelUuid());
            case ModelDestroyState life when life.destroying() -> checkDestroyAccepted(life.modelUuid());
            case ModelStatus status when status.status() == ModelStatus.Status.REMOVED -> checkRemoved(status);
            case ModelStatus status
            when status.status() == ModelStatus.Status.DEAD ->
                require(isSystem(status.modelUuid()), "Only a system model ends dead", status);
            default -> {}
        }
    }

    void checkPublished(StateMessage statement) {
        if (statement instanceof MigrationReported answer) {
            require(
                    answers.computeIfAbsent(answer.key(), _ -> answer.success()) == answer.success(),
                    "An agent answers a phase one way",
                    answer);
        }
    }

    /** Notes that an answer has expired from its topic, so that nothing binds the agent to it any more. */
    void noteRetracted(String answerKey) {
        answers.remove(answerKey);
    }

    /** Checks that a specification which the provisioner has dropped was of no more use, by what it had stored. */
    void checkExpired(ApplicationDesired desired, List<Message> stored) {
        String model = desired.modelUuid().value();
        if (stored.stream()
                .noneMatch(message ->
                        message instanceof ModelCreated && message.key().equals(model))) {
            expiredWithoutModel.add(desired);
            return;
        }
        require(
                stored.stream().anyMatch(message -> switch (message) {
                    case ApplicationRemoved removed ->
                        removed.key().equals(desired.key()) && removed.version() > desired.version();
                    case ModelDestroyState life -> life.key().equals(model) && life.destroying();
                    case ModelReleased released -> released.key().equals(model);
                    default -> false;
                }),
                "A specification that is in use never expires",
                desired);
    }

    boolean hasExpiredWithoutModel(ApplicationDesired desired) {
        return expiredWithoutModel.contains(desired);
    }

    boolean wasDestroyAccepted(ModelUuid model) {
        return acceptedDestroys.contains(model);
    }

    private boolean hasRunAsReported(ApplicationStatus report, Specification specification, long lastWrite) {
        if (specification.statusOnly()) {
            simulation.reached(SimulationCoverageGoal.STATUS_ONLY_ACTIVE);
            return foreignScales.contains(report.scale());
        }
        SimulatedPodTemplate stated = SimulatedPodTemplate.of(specification);
        var claimed = new Running(report.key(), stated.token(), stated.image(), report.scale());
        return claimed.equals(running.get(report.key())) || ranUntil.getOrDefault(claimed, -1L) >= lastWrite;
    }

    private void checkRemoved(ModelStatus status) {
        ModelUuid model = status.modelUuid();
        require(!isSystem(model), "A system model is never removed", status);
        require(
                isDying(model, ModelDying::force)
                        || cluster.all(Kind.NAMESPACE, "").stream()
                                .noneMatch(namespace -> model.equals(namespace.model) && !namespace.createdLate),
                "Removed is reported only when it is so",
                status);
    }

    /** A system model has to wait only for the hosted models that the undertaker knew of before it knew of the destroy. */
    private void checkDestroyAccepted(ModelUuid model) {
        acceptedDestroys.add(model);
        if (!isSystem(model) || isDying(model, ModelDying::force) || mayHaveMigrated(model)) {
            return;
        }
        storedByUndertaker.get().stream()
                .takeWhile(message -> !(message instanceof ModelDying dying
                        && dying.modelUuid().equals(model)))
                .filter(ModelCreated.class::isInstance)
                .map(ModelCreated.class::cast)
                .filter(other -> !other.isSystem() && other.controller() != null)
                .map(ModelCreated::modelUuid)
                .forEach(hosted -> require(
                        isDying(hosted, _ -> true)
                                || mayHaveMigrated(hosted)
                                || wasSent(ModelReleased.class, hosted.value(), _ -> true),
                        "A system model waits for its hosted models",
                        hosted));
    }

    private void noteChange(SimulatedObject object) {
        if (!object.is(Kind.POD) && !object.is(Kind.STATEFUL_SET)) {
            return;
        }
        String key = object.applicationKey();
        Optional.ofNullable(running.remove(key)).ifPresent(ended -> ranUntil.put(ended, cluster.version()));
        SimulatedObject set = cluster.get(object.is(Kind.POD) ? object.parent.key : object.key);
        if (set == null
                || !Objects.equals(set.model, object.model)
                || !cluster.countPods(set)
                        .equals(new SimulatedObject.PodCounts(set.replicas, set.replicas, set.replicas))) {
            return;
        }
        if (set.model == null) {
            foreignScales.add(set.replicas);
        } else {
            running.put(key, new Running(key, set.template.token(), set.template.image(), set.replicas));
        }
    }

    private boolean isSystem(ModelUuid model) {
        return model != null && wasSent(ModelCreated.class, model.value(), ModelCreated::isSystem);
    }

    private boolean mayHaveMigrated(ModelUuid model) {
        return wasSent(
                MigrationPhaseChanged.class,
                model.value(),
                event -> event.phase().succeeded());
    }

    private boolean isBeingDestroyed(ModelUuid model) {
        return simulation.retirements.isAccepted(model);
    }

    private boolean isDying(ModelUuid model, Predicate<ModelDying> how) {
        return model != null && wasSent(ModelDying.class, model.value(), how);
    }

    private boolean isErasedByRemoval(SimulatedObject claim) {
        return isRemoved(claim, removed -> removed.storage() == ApplicationStorage.DESTROY);
    }

    /** Returns whether there is such a removal that is newer than the specification under which the object was applied. */
    private boolean isRemoved(SimulatedObject object, Predicate<ApplicationRemoved> how) {
        return wasSent(
                ApplicationRemoved.class,
                object.applicationKey(),
                removed -> removed.version() > object.desiredVersion && how.test(removed));
    }

    private <E extends Event> boolean wasSent(Class<E> type, String key, Predicate<E> test) {
        return sent.of(type, key).anyMatch(test);
    }
}
