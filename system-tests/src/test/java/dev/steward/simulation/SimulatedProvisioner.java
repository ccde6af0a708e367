package dev.steward.simulation;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.version.VersionRules;
import dev.steward.provisioner.application.rules.ApplicationEvents;
import dev.steward.provisioner.application.rules.ApplicationPlanner;
import dev.steward.provisioner.application.rules.ApplicationProgress;
import dev.steward.provisioner.application.rules.ApplicationState;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.application.rules.FreshReads;
import dev.steward.provisioner.application.rules.Plan;
import dev.steward.provisioner.application.rules.Stage;
import dev.steward.provisioner.application.rules.StatusReports;
import dev.steward.provisioner.application.rules.SyncState;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.model.rules.DeployedApplication;
import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import dev.steward.simulation.Thing.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The provisioner's rules, with a cache that lags behind the cluster. */
final class SimulatedProvisioner extends SimulatedService {
    private static final OperatorPolicy POLICY = new OperatorPolicy(
            History.MODELS.stream().map(ModelUuid::value).toList(), List.of(), "cluster-admin", Set.of("ConfigMap"));

    private final Map<Thing.Key, Thing> cache = new LinkedHashMap<>();
    private final List<Thing> unwatched = new ArrayList<>();

    SimulatedProvisioner(Simulation world) {
        super(world, Set.of(Topic.APPLICATIONS, Topic.MODELS, Topic.LIFE, Topic.LOCK));
        world.cluster.watchers.add(thing -> Optional.ofNullable(thing.model).ifPresent(_ -> unwatched.add(thing)));
    }

    @Override
    void store(Message message) {
        if (message instanceof ApplicationEvent event) {
            if (change(event.key(), ApplicationEvents.UNKNOWN, application -> application.with(event))) {
                wake(event.key());
            }
            return;
        }
        DesiredModel before = row(message.key(), DesiredModel.UNKNOWN);
        if (change(message.key(), DesiredModel.UNKNOWN, model -> model.with(message, true))) {
            wake(message.key());
            if (row(message.key(), DesiredModel.UNKNOWN).concernsApplicationsSince(before)) {
                applicationsOf(message.key()).forEach(this::wake);
            }
        }
    }

    @Override
    void started() {
        for (ModelUuid model : History.MODELS) {
            if (NamespaceStatus.wantedBy(row(model.value(), DesiredModel.UNKNOWN))
                    .isPresent()) {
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
        DesiredModel model = row(parts[0], DesiredModel.UNKNOWN);
        var uuid = new ModelUuid(parts[0]);
        if (parts.length == 1) {
            Step host = () -> host(uuid, model);
            return model.isLocked() || model.destroying() ? afterEarlierRuns(key, host) : host;
        }
        var desired = new DesiredApplication(
                uuid, new ApplicationName(parts[1]), model, row(key, ApplicationEvents.UNKNOWN), POLICY);
        ApplicationState state = row("state " + key, ApplicationState.NONE);
        if (model.released()) {
            return ApplicationPlanner.released(desired, state.report())
                    .map(report -> tell(key, null, state, report))
                    .orElse(done(key, null));
        }
        return () -> look(key, desired, state);
    }

    private Step host(ModelUuid uuid, DesiredModel model) {
        NamespaceStatus before = row("hosting " + uuid, NamespaceStatus.PENDING);
        ModelName name = NamespaceStatus.wantedBy(model).orElse(null);
        if (name == null) {
            return () -> tell(uuid, model, null, before);
        }
        if (world.chance.fault(30)) {
            return () ->
                    tell(uuid, model, BACKOFF, before.afterFailedRead("Kubernetes does not answer", world.chance.now));
        }
        SyncState presence = ApplicationView.state(world.cluster.get(Kind.NAMESPACE, "", name.value()), uuid);
        NamespaceStatus hosting = NamespaceStatus.of(name, presence).orElse(null);
        if (hosting != null) {
            return () -> tell(uuid, model, presence == SyncState.IN_SYNC ? null : Duration.ofSeconds(5), hosting);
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

    private Step tell(ModelUuid uuid, DesiredModel model, Duration again, NamespaceStatus hosting) {
        List<DeployedApplication> deployed = History.APPLICATIONS.stream()
                .filter(name -> row("state " + uuid + "/" + name, ApplicationState.NONE)
                                .progress()
                                .stage()
                        != Stage.ABSENT)
                .map(name -> new DeployedApplication(name.value(), true))
                .toList();
        Runnable store = () -> {
            if (change("hosting " + uuid, NamespaceStatus.PENDING, _ -> hosting)) {
                applicationsOf(uuid.value()).forEach(this::wake);
            }
        };
        return commit(uuid.value(), again, store, List.of(hosting.statement(uuid, model, deployed)));
    }

    private Step look(String key, DesiredApplication desired, ApplicationState state) {
        Map<Thing.Key, Long> known = row("versions " + key, Map.of());
        Function<Thing.Key, Thing> lookup = name -> {
            Thing cached = cache.get(name);
            boolean believed = name.kind() == Kind.NAMESPACE
                    ? ApplicationView.state(cached, desired.modelUuid()) == SyncState.IN_SYNC
                    : known.getOrDefault(name, 0L) <= (cached == null ? 0 : cached.resourceVersion);
            return believed ? cached : world.cluster.things.get(name);
        };
        var view = new ApplicationView(desired, state.progress().stage(), cache.values(), lookup);
        Plan plan = plan(desired, state, view);
        Step afresh = () -> lookAfresh(key, desired, state);
        return FreshReads.areNeededFor(plan, desired, state, view.observed)
                ? afresh.take()
                : carryOut(key, desired, state, view, plan, afresh);
    }

    private Step lookAfresh(String key, DesiredApplication desired, ApplicationState state) {
        if (world.chance.fault(30)) {
            Condition away = Condition.error(Reason.CLUSTER_UNREACHABLE, "Kubernetes does not answer");
            return tell(key, BACKOFF, state, StatusReports.unobserved(desired, state.report(), away));
        }
        var view = new ApplicationView(
                desired, state.progress().stage(), world.cluster.things.values(), world.cluster.things::get);
        return carryOut(key, desired, state, view, plan(desired, state, view), done(key, BACKOFF));
    }

    private Plan plan(DesiredApplication desired, ApplicationState state, ApplicationView view) {
        return ApplicationPlanner.plan(desired, state, view.observed, world.chance.now);
    }

    private Step carryOut(
            String key,
            DesiredApplication desired,
            ApplicationState state,
            ApplicationView view,
            Plan plan,
            Step afterFailure) {
        return switch (plan) {
            case Plan.Store(var next) ->
                ApplicationPlanner.conditionAfter(state.with(next), desired, view.observed, world.chance.now)
                        .map(condition -> report(key, desired, state, next, view, condition))
                        .orElse(store(key, Duration.ZERO, state, state.with(next), view.objects(), List.of()));
            case Plan.Write change -> {
                List<Write> writes =
                        change.actions().stream().map(view::writeFor).toList();
                view.heldClaims().forEach(claim -> writes.forEach(write -> world.invariants.checkSpares(write, claim)));
                world.witness.noteBegun(writes);
                Step commit = () -> {
                    world.witness.noteStored(writes);
                    Stream<Thing> written = writes.stream().flatMap(write -> Stream.ofNullable(write.next()));
                    ApplicationState next = state.after(change, desired, view.observed, world.chance.now);
                    return store(key, Duration.ZERO, state, next, Stream.concat(view.objects(), written), List.of())
                            .take();
                };
                yield write(
                        writes,
                        () -> !row(desired.modelUuid().value(), DesiredModel.UNKNOWN)
                                .released(),
                        made -> made ? commit : afterFailure);
            }
            case Plan.Report(Condition condition) -> report(key, desired, state, state.progress(), view, condition);
        };
    }

    private Step report(
            String key,
            DesiredApplication desired,
            ApplicationState state,
            ApplicationProgress progress,
            ApplicationView view,
            Condition condition) {
        ApplicationState next = state.with(progress).reporting(condition, desired, view.observed, world.chance.now);
        ApplicationStatus report = next.report();
        long lastWrite = row("versions " + key, Map.<Thing.Key, Long>of()).entrySet().stream()
                .filter(version -> version.getKey().kind() == Kind.STATEFUL_SET)
                .mapToLong(Map.Entry::getValue)
                .findAny()
                .orElse(0);
        world.invariants.checkNews(state.report(), report, desired.specification(), lastWrite);
        Step commit = store(key, condition.recheck(), state, next, view.objects(), List.of(report));
        return () -> {
            world.witness.checkStored(
                    report,
                    desired.specification() == null || progress.stage().isRemoval()
                            ? null
                            : desired.specification().restartToken(),
                    VersionRules.version(desired.events().desired()),
                    VersionRules.version(desired.events().removed()));
            return commit.take();
        };
    }

    private Step store(
            String key,
            Duration again,
            ApplicationState before,
            ApplicationState after,
            Stream<Thing> seen,
            List<ApplicationStatus> reports) {
        Map<Thing.Key, Long> versions =
                seen.collect(toMap(thing -> thing.key, thing -> thing.resourceVersion, Math::max));
        Runnable store = () -> {
            change("state " + key, ApplicationState.NONE, _ -> after);
            change("versions " + key, Map.<Thing.Key, Long>of(), _ -> versions);
            if (after.progress().stage() != before.progress().stage()) {
                wake(key.substring(0, key.indexOf('/')));
            }
        };
        return commit(key, again, store, reports);
    }

    private Step tell(String key, Duration again, ApplicationState state, ApplicationStatus report) {
        return commit(
                key,
                again,
                () -> change("state " + key, ApplicationState.NONE, _ -> state.with(report)),
                List.of(report));
    }

    private Step done(String key, Duration again) {
        return commit(key, again, () -> {}, List.of());
    }

    private Stream<String> applicationsOf(String model) {
        return History.APPLICATIONS.stream().map(name -> model + "/" + name).filter(this::has);
    }
}
