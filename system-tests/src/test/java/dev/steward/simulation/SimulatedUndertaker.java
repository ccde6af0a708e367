package dev.steward.simulation;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelUuid;
import dev.steward.simulation.Thing.Kind;
import dev.steward.undertaker.model.Action;
import dev.steward.undertaker.model.Attempt;
import dev.steward.undertaker.model.Decision;
import dev.steward.undertaker.model.Failure;
import dev.steward.undertaker.model.Item;
import dev.steward.undertaker.model.Life;
import dev.steward.undertaker.model.Model;
import dev.steward.undertaker.model.Progress;
import dev.steward.undertaker.model.Reporting;
import dev.steward.undertaker.model.Schedule;
import dev.steward.undertaker.model.Sighting;
import dev.steward.undertaker.model.Survey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The undertaker's rules. As in the service, a look reads the fence, the claims and the volumes one after the other. */
final class SimulatedUndertaker extends SimulatedService {
    private static final Failure SILENCE = new Failure("ClusterUnreachable", "Kubernetes does not answer");

    SimulatedUndertaker(Simulation world) {
        super(world, Set.of(Topic.MODELS, Topic.LOCK, Topic.WORKLOADS));
        world.cluster.watchers.add(this::notice);
    }

    @Override
    void store(Message message) {
        if (change(message.key(), Model.UNKNOWN, model -> model.with(message))) {
            wake(message.key());
        }
    }

    @Override
    void started() {
        world.cluster.things.values().forEach(this::notice);
    }

    @Override
    Step reconcile(String key) {
        if (!has(key)) {
            return commit(key, null, () -> {}, List.of());
        }
        var life = new Life(
                row(key, Model.UNKNOWN), row("progress " + key, Progress.NONE), List.of(), true, world.chance.now);
        var visit = new Visit(new ModelUuid(key), life);
        return life.decideUnseen().map(visit::end).orElse(visit::readNamespace);
    }

    private void notice(Thing thing) {
        if (thing.model != null && (thing.is(Kind.NAMESPACE) || thing.is(Kind.CLUSTER_ROLE_BINDING))) {
            wake(thing.model.value());
        }
    }

    private static Item item(Thing thing) {
        return new Item(thing.key.kind().name(), thing.key.name(), thing.terminating, List.of());
    }

    private final class Visit {
        private final ModelUuid uuid;
        private final Life life;
        private Thing namespace;
        private Sighting.Fence fence = Sighting.Fence.MISSING;
        private List<Thing> claims = List.of();
        private List<Thing> volumes = List.of();
        private List<Thing> bindings = List.of();

        Visit(ModelUuid uuid, Life life) {
            this.uuid = uuid;
            this.life = life;
        }

        Step readNamespace() {
            if (world.chance.fault(15)) {
                return isCurrent() ? end(life.at(world.chance.now).failing(SILENCE)) : again();
            }
            namespace = world.cluster.namespace(home(), uuid);
            return !life.survey().dying() ? this::decide : namespace == null ? this::readVolumes : this::readFence;
        }

        Step readFence() {
            if (!namespace.terminating) {
                fence = world.cluster.all(Kind.QUOTA, home()).stream()
                        .map(quota -> quota.ready ? Sighting.Fence.ENFORCED : Sighting.Fence.PENDING)
                        .findAny()
                        .orElse(fence);
            }
            return () -> {
                claims = world.cluster.all(Kind.CLAIM, home());
                return this::readVolumes;
            };
        }

        Step readVolumes() {
            Survey survey = life.survey();
            volumes = world.cluster.all(Kind.VOLUME, "").stream()
                    .filter(volume -> survey.claims().contains("uid-" + volume.parent.uid)
                            || claims.stream().anyMatch(claim -> claim.uid == volume.parent.uid))
                    .toList();
            Thing still = world.cluster.namespace(home(), uuid);
            if (namespace != null
                    && !(claims.isEmpty() && volumes.isEmpty())
                    && (still == null || still.uid != namespace.uid)) {
                return again();
            }
            bindings = world.cluster.all(Kind.CLUSTER_ROLE_BINDING, "").stream()
                    .filter(binding -> uuid.equals(binding.model))
                    .toList();
            return this::decide;
        }

        Step decide() {
            if (!isCurrent()) {
                return again();
            }
            Decision decision = life.at(world.chance.now)
                    .decide(new Sighting(
                            namespace == null ? null : item(namespace),
                            List.of(),
                            "",
                            fence,
                            claims.stream()
                                    .map(claim -> new Sighting.Claim(item(claim), "uid-" + claim.uid))
                                    .toList(),
                            volumes.stream()
                                    .map(volume -> new Sighting.Volume(
                                            item(volume),
                                            "uid-" + volume.parent.uid,
                                            volume.retained ? Sighting.Fate.RETAINED : Sighting.Fate.ERASED))
                                    .toList(),
                            List.of(),
                            bindings.stream().map(SimulatedUndertaker::item).toList(),
                            List.of()));
            return write(
                    decision.actions().stream().map(this::writeFor).toList(),
                    this::isCurrent,
                    made -> made ? end(decision) : isCurrent() ? end(decision.failing(SILENCE)) : again());
        }

        Step end(Decision made) {
            Decision decision = Attempt.note(life, made);
            Instant now = world.chance.now;
            Optional<ModelStatus> status = Reporting.status(uuid, life.at(now), decision);
            Progress progress = status.map(it -> decision.progress().blockedBy(it.blockers()))
                    .orElse(decision.progress());
            return commit(
                    uuid.value(),
                    Schedule.after(decision, progress.blockers(), life.time(), now)
                            .orElse(decision.failure() == null ? null : BACKOFF),
                    () -> change("progress " + uuid, Progress.NONE, _ -> progress),
                    Reporting.statements(uuid, status, life.model(), progress));
        }

        private Write writeFor(Action action) {
            return switch (action) {
                case Action.StopNewClaims _ ->
                    Write.create(
                            uuid,
                            new Thing(Kind.QUOTA, home(), "fence")
                                    .of(uuid, null, 0)
                                    .changed(it -> it.parent = namespace));
                case Action.Retain(String name) ->
                    Write.update(uuid, named(volumes, name), volume -> volume.retained = true);
                case Action.DeleteClaim(String name) -> Write.delete(uuid, named(claims, name));
                case Action.DeleteNamespace _ -> Write.delete(uuid, namespace);
                case Action.DeleteClusterScoped(var object) -> Write.delete(uuid, named(bindings, object.name()));
            };
        }

        private static Thing named(List<Thing> things, String name) {
            return things.stream()
                    .filter(thing -> thing.key.name().equals(name))
                    .findAny()
                    .orElseThrow();
        }

        private boolean isCurrent() {
            return !row(uuid.value(), Model.UNKNOWN).overrules(life.model());
        }

        private Step again() {
            return commit(uuid.value(), Duration.ZERO, () -> {}, List.of());
        }

        private String home() {
            return life.model().name().value();
        }
    }
}
