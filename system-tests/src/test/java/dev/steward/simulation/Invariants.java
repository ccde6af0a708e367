package dev.steward.simulation;

import dev.steward.events.StateMessage;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelDying;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.Thing.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What must hold at every step. It knows what the sender has said and what the cluster holds, and none of the rules. */
final class Invariants {
    /** An application that has exactly so many pods, all ready and with this restart token and this image. */
    private record Running(String application, String token, String image, int scale) {}

    private final Map<String, Running> running = new HashMap<>();
    private final Map<Running, Long> ranUntil = new HashMap<>();
    private final SimulatedCluster cluster;
    private final List<Event> sent;
    private final Set<ModelUuid> locked = new HashSet<>();
    private final Map<String, Boolean> answers = new HashMap<>();

    Invariants(SimulatedCluster cluster, List<Event> sent) {
        this.cluster = cluster;
        this.sent = sent;
        cluster.watchers.add(this::noteChange);
    }

    static void require(boolean holds, String rule, Object about) {
        if (!holds) {
            throw new AssertionError(rule + ": " + about);
        }
    }

    /** Kubernetes cannot refuse a call for having been given up, so a late one may land under a lock. */
    void checkWrite(Write write, boolean late) {
        require(late || write.repoints() || !locked.contains(write.by()), "Nothing is written under a lock", write);
        Thing target = write.read();
        if (target == null) {
            return;
        }
        Thing claim = target.is(Kind.VOLUME) ? target.parent : target;
        require(
                write.by().equals(claim.model)
                        || (claim.is(Kind.CLAIM) && write.by().equals(claim.homeOf)),
                "Only a model's own objects are changed",
                write);
        if (write.next() == null
                && (target.is(Kind.STATEFUL_SET) || target.is(Kind.SECRET) || target.is(Kind.NAMESPACE))) {
            require(
                    isDying(write.by(), _ -> true) || isRemoved(target, _ -> true),
                    "Nothing is taken down unasked",
                    write);
        }
    }

    /** Checks a write that was planned in sight of a claim that someone has deleted, and whose data goes with its pod. */
    void checkSpares(Write write, Thing claim) {
        Thing read = write.read();
        boolean takesThePod = read != null
                && switch (read.key.kind()) {
                    case POD -> read.ordinal == claim.ordinal;
                    case STATEFUL_SET ->
                        write.next() == null
                                || !write.next().template.equals(read.template)
                                || (write.next().replicas <= claim.ordinal && claim.ordinal < read.replicas);
                    default -> false;
                };
        require(
                !takesThePod
                        || isDying(write.by(), _ -> true)
                        || isRemoved(claim, removed -> removed.storage() == ApplicationStorage.DESTROY),
                "No pod is taken that holds a deleted claim",
                write);
    }

    void checkErased(Thing volume) {
        Thing claim = volume.parent;
        require(
                isDying(claim.homeOf, dying -> dying.storage() == ModelStorage.DESTROY)
                        || isRemoved(claim, removed -> removed.storage() == ApplicationStorage.DESTROY),
                "No data is erased unasked",
                claim);
    }

    /**
     * The cache lags, so a report may tell of a moment that has passed. That moment must not lie before the last write to
     * the StatefulSet that the provisioner has stored.
     */
    void checkNews(ApplicationStatus before, ApplicationStatus report, Specification specification, long lastWrite) {
        if (report.status() == ApplicationStatus.Status.ACTIVE && !report.equals(before)) {
            Template stated = Template.of(specification);
            var claimed = new Running(report.key(), stated.token(), stated.image(), report.scale());
            require(
                    claimed.equals(running.get(report.key())) || ranUntil.getOrDefault(claimed, -1L) >= lastWrite,
                    "Active is reported only when it is so",
                    report);
        }
    }

    private void noteChange(Thing thing) {
        if (!thing.is(Kind.POD) && !thing.is(Kind.STATEFUL_SET)) {
            return;
        }
        String key = thing.model + "/" + thing.application;
        Optional.ofNullable(running.remove(key)).ifPresent(ended -> ranUntil.put(ended, cluster.version()));
        Thing set = cluster.get(Kind.STATEFUL_SET, thing.key.namespace(), thing.application.value());
        if (set != null
                && set.model.equals(thing.model)
                && cluster.countPods(set).equals(new Thing.PodCounts(set.replicas, set.replicas, set.replicas))) {
            running.put(key, new Running(key, set.template.token(), set.template.image(), set.replicas));
        }
    }

    void checkCommitted(StateMessage statement) {
        switch (statement) {
            case MigrationStatus status when status.locked() -> locked.add(status.modelUuid());
            case ModelLock lock when !lock.locked() -> locked.remove(lock.modelUuid());
            case ModelStatus status
            when status.status() == ModelStatus.Status.REMOVED && !isDying(status.modelUuid(), ModelDying::force) ->
                require(
                        cluster.all(Kind.NAMESPACE, "").stream()
                                .noneMatch(
                                        namespace -> status.modelUuid().equals(namespace.model) && !namespace.madeLate),
                        "Removed is reported only when it is so",
                        status);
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

    private boolean isDying(ModelUuid model, Predicate<ModelDying> how) {
        return sent.stream()
                .anyMatch(event ->
                        event instanceof ModelDying dying && dying.modelUuid().equals(model) && how.test(dying));
    }

    /** By a removal that is newer than the specification that the object was made under. */
    private boolean isRemoved(Thing thing, Predicate<ApplicationRemoved> how) {
        return sent.stream()
                .anyMatch(event -> event instanceof ApplicationRemoved removed
                        && removed.key().equals(thing.model + "/" + thing.application)
                        && removed.version() > thing.madeUnder
                        && how.test(removed));
    }
}
