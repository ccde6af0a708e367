package dev.steward.simulation;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.provisioner.model.Action;
import dev.steward.provisioner.model.Application;
import dev.steward.provisioner.model.Decision;
import dev.steward.provisioner.model.Evidence;
import dev.steward.provisioner.model.Hosting;
import dev.steward.provisioner.model.Memory;
import dev.steward.provisioner.model.Model;
import dev.steward.provisioner.model.Policy;
import dev.steward.provisioner.model.Presence;
import dev.steward.provisioner.model.Provisioning;
import dev.steward.provisioner.model.Reporting;
import dev.steward.provisioner.model.Request;
import dev.steward.provisioner.model.Sighting;
import dev.steward.provisioner.model.Stage;
import dev.steward.simulation.Thing.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The provisioner's rules, with a cache that lags behind the cluster. */
final class SimulatedProvisioner extends SimulatedService {
    private static final Policy POLICY =
            new Policy(History.MODELS.stream().map(ModelUuid::value).toList(), List.of(), "cluster-admin");

    private final Map<Thing.Key, Thing> cache = new LinkedHashMap<>();
    private final List<Thing> unwatched = new ArrayList<>();

    SimulatedProvisioner(Simulation world) {
        super(world, Set.of(Topic.APPLICATIONS, Topic.MODELS, Topic.LIFE, Topic.LOCK));
        world.cluster.watchers.add(thing -> Optional.ofNullable(thing.model).ifPresent(_ -> unwatched.add(thing)));
    }

    @Override
    void store(Message message) {
        if (message instanceof ApplicationEvent event) {
            if (change(event.key(), Application.UNKNOWN, application -> application.with(event))) {
                wake(event.key());
            }
            return;
        }
        Model before = row(message.key(), Model.UNKNOWN);
        if (change(message.key(), Model.UNKNOWN, model -> model.with(message, true))) {
            wake(message.key());
            if (row(message.key(), Model.UNKNOWN).concernsApplicationsSince(before)) {
                applicationsOf(message.key()).forEach(this::wake);
            }
        }
    }

    @Override
    void started() {
        for (ModelUuid model : History.MODELS) {
            if (Hosting.wantedBy(row(model.value(), Model.UNKNOWN)).isPresent()) {
                wake(model.value());
            }
            applicationsOf(model.value()).forEach(this::wake);
        }
        world.cluster.things.values().stream()
                .filter(thing -> thing.model != null)
                .forEach(unwatched::add);
    }

    @Override
    void findOwnMoves(List<Runnable> moves) {
        if (!unwatched.isEmpty()) {
            moves.add(() -> {
                Thing thing = unwatched.remove(world.chance.below(unwatched.size()));
                cache.compute(thing.key, (key, _) -> world.cluster.things.get(key));
                if (thing.is(Kind.NAMESPACE) || thing.application != null) {
                    wake(thing.model + (thing.application == null ? "" : "/" + thing.application));
                }
            });
        }
    }

    @Override
    Step reconcile(String key) {
        if (!has(key)) {
            return done(key, null);
        }
        String[] parts = key.split("/", -1);
        Model model = row(parts[0], Model.UNKNOWN);
        var uuid = new ModelUuid(parts[0]);
        if (parts.length == 1) {
            Step host = () -> host(uuid, model);
            return model.isLocked() || model.destroying() ? afterEarlierRuns(key, host) : host;
        }
        var request = new Request(uuid, new ApplicationName(parts[1]), model, row(key, Application.UNKNOWN), POLICY);
        Memory memory = row("memory " + key, Memory.NONE);
        if (model.released()) {
            return Provisioning.released(request, memory.report())
                    .map(report -> tell(key, null, memory, report))
                    .orElse(done(key, null));
        }
        return () -> look(key, request, memory);
    }

    private Step host(ModelUuid uuid, Model model) {
        Hosting before = row("hosting " + uuid, Hosting.PENDING);
        ModelName name = Hosting.wantedBy(model).orElse(null);
        if (name == null) {
            return () -> tell(uuid, model, null, before);
        }
        if (world.chance.fault(30)) {
            return () -> tell(uuid, model, BACKOFF, before.failing("Kubernetes does not answer"));
        }
        Presence presence = ApplicationView.presence(world.cluster.get(Kind.NAMESPACE, "", name.value()), uuid);
        Hosting hosting = Hosting.of(name, presence).orElse(null);
        if (hosting != null) {
            return () -> tell(uuid, model, presence == Presence.CURRENT ? null : Duration.ofSeconds(5), hosting);
        }
        return write(
                List.of(Write.create(uuid, new Thing(Kind.NAMESPACE, "", name.value()).of(uuid, null, 0))),
                () -> true,
                made -> commit(
                        uuid.value(),
                        made ? Duration.ZERO : BACKOFF,
                        () -> applicationsOf(uuid.value()).filter(_ -> made).forEach(this::wake),
                        List.of()));
    }

    private Step tell(ModelUuid uuid, Model model, Duration again, Hosting hosting) {
        List<ApplicationName> deployed = History.APPLICATIONS.stream()
                .filter(name -> row("memory " + uuid + "/" + name, Memory.NONE)
                                .progress()
                                .stage()
                        != Stage.ABSENT)
                .toList();
        Runnable store = () -> {
            if (change("hosting " + uuid, Hosting.PENDING, _ -> hosting)) {
                applicationsOf(uuid.value()).forEach(this::wake);
            }
        };
        return commit(uuid.value(), again, store, List.of(hosting.statement(uuid, model, deployed)));
    }

    private Step look(String key, Request request, Memory memory) {
        var cached = new ApplicationView(request, cache);
        Decision decision = decide(request, memory, cached);
        boolean stands = switch (Evidence.neededFor(decision, request, memory, cached.sighting())) {
            case CACHE -> true;
            case SPOT_CHECK ->
                decide(request, memory, new ApplicationView(request, spotChecked()))
                        .equals(decision);
            case EVERYTHING -> false;
        };
        if (!stands) {
            return lookAtEverything(key, request, memory);
        }
        return decision instanceof Decision.Advance(var next)
                ? advance(key, Duration.ZERO, memory, new Memory(next, memory.report()), List.of())
                : carryOut(key, request, memory, cached, () -> lookAtEverything(key, request, memory));
    }

    private Map<Thing.Key, Thing> spotChecked() {
        Predicate<Thing> checked = thing -> thing.is(Kind.NAMESPACE) || thing.is(Kind.STATEFUL_SET);
        return Stream.concat(
                        cache.values().stream().filter(checked.negate()),
                        world.cluster.things.values().stream().filter(checked))
                .collect(toMap(thing -> thing.key, thing -> thing));
    }

    private Step lookAtEverything(String key, Request request, Memory memory) {
        if (world.chance.fault(30)) {
            return tell(
                    key,
                    BACKOFF,
                    memory,
                    Reporting.unseen(
                            request,
                            memory.report(),
                            Decision.Tell.error("ClusterUnreachable", "Kubernetes does not answer")));
        }
        return carryOut(
                key,
                request,
                memory,
                new ApplicationView(request, world.cluster.things),
                done(key, Duration.ofMillis(100)));
    }

    private Decision decide(Request request, Memory memory, ApplicationView view) {
        return Provisioning.decide(request, memory.progress(), view.sighting(), world.chance.now);
    }

    private Step carryOut(String key, Request request, Memory memory, ApplicationView view, Step afterFailure) {
        Sighting seen = view.sighting();
        return switch (decide(request, memory, view)) {
            case Decision.Advance(var next) ->
                Provisioning.verdictAfter(next, request, seen, world.chance.now)
                        .map(verdict -> {
                            ApplicationStatus report = Reporting.of(request, next, seen, verdict);
                            world.invariants.checkNews(memory.report(), report);
                            return advance(key, verdict.recheck(), memory, new Memory(next, report), List.of(report));
                        })
                        .orElse(advance(key, Duration.ZERO, memory, new Memory(next, memory.report()), List.of()));
            case Decision.Act(List<Action> actions) ->
                write(
                        actions.stream().map(view::writeFor).toList(),
                        () -> !row(request.modelUuid().value(), Model.UNKNOWN).released(),
                        made -> made ? done(key, Duration.ofMillis(250)) : afterFailure);
            case Decision.Tell verdict -> {
                ApplicationStatus report = Reporting.of(request, memory.progress(), seen, verdict);
                world.invariants.checkNews(memory.report(), report);
                yield tell(key, verdict.recheck(), memory, report);
            }
        };
    }

    private Step advance(String key, Duration again, Memory before, Memory after, List<ApplicationStatus> reports) {
        Runnable store = () -> {
            change("memory " + key, Memory.NONE, _ -> after);
            if (after.progress().stage() != before.progress().stage()) {
                wake(key.substring(0, key.indexOf('/')));
            }
        };
        return commit(key, again, store, reports);
    }

    private Step tell(String key, Duration again, Memory memory, ApplicationStatus report) {
        return commit(
                key,
                again,
                () -> change("memory " + key, Memory.NONE, _ -> new Memory(memory.progress(), report)),
                List.of(report));
    }

    private Step done(String key, Duration again) {
        return commit(key, again, () -> {}, List.of());
    }

    private Stream<String> applicationsOf(String model) {
        return History.APPLICATIONS.stream().map(name -> model + "/" + name).filter(this::has);
    }
}
