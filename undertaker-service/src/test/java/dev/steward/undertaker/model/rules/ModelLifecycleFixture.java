package dev.steward.undertaker.model.rules;

import dev.steward.events.Message;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.internal.ModelWorkloads.GuardRailStatus;
import dev.steward.events.internal.ModelWorkloads.ObeyedRunState;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.events.version.EventVersionPrecedence;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Runs the rules for one model, without any I/O. The state passes through its JSON after each run, as in a restart. */
final class ModelLifecycleFixture {
    static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private LatestModelEvents events;
    private ModelLifecycleState state = ModelLifecycleState.INITIAL;
    private List<HostedModel> hosted = List.of();
    private boolean provisionerDeployed = true;
    private Duration minDestroyDelay = Duration.ZERO;
    private boolean kafkaWorks = true;
    private boolean tracksRetries;
    private Instant now = START;
    private ObservedModelBuilder cluster = ObservedModelBuilder.active();
    private long version = 1;
    private ModelLifecyclePlan.Terminal last;
    private ModelStatus status;

    private ModelLifecycleFixture(boolean isSystem, ClusterName clusterName) {
        events = LatestModelEvents.UNKNOWN.with(new ModelCreated(
                MODEL, version, new ModelName("shop"), isSystem, null, null, clusterName, GuardRails.NONE));
        drained();
    }

    static ModelLifecycleFixture ordinary() {
        return new ModelLifecycleFixture(false, null);
    }

    static ModelLifecycleFixture system() {
        return new ModelLifecycleFixture(true, null);
    }

    static ModelLifecycleFixture inCluster(String name) {
        return new ModelLifecycleFixture(false, new ClusterName(name));
    }

    ModelLifecycleFixture send(LongFunction<Message> message) {
        events = events.with(message.apply(++version));
        return this;
    }

    ModelLifecycleFixture destroy(ModelStorage storage) {
        return send(next -> new ModelDying(MODEL, next, false, null, storage, null));
    }

    ModelLifecycleFixture force(int seconds, ModelStorage storage) {
        return send(next -> new ModelDying(MODEL, next, true, Duration.ofSeconds(seconds), storage, null));
    }

    ModelLifecycleFixture offers(String... names) {
        return send(next -> new ModelResourcesChanged(
                MODEL,
                next,
                Stream.of(names).map(name -> new Resource("offer", name)).toList()));
    }

    ModelLifecycleFixture retire(int untilSecond, ModelStorage storage) {
        return send(next -> new ModelDying(MODEL, next, false, null, storage, null, START.plusSeconds(untilSecond)));
    }

    ModelLifecycleFixture restore() {
        return send(next -> new ModelRestored(MODEL, next));
    }

    ModelLifecycleFixture changeState(ModelRunState wanted) {
        return send(next -> new ModelStateChanged(MODEL, next, wanted));
    }

    ModelLifecycleFixture drained() {
        return workloads(List.of(), true, guardRailsInForce(), null);
    }

    ModelLifecycleFixture running(String application) {
        return workloads(List.of(new ApplicationName(application)), false, guardRailsInForce(), null);
    }

    ModelLifecycleFixture guardRails(GuardRailStatus guardRails) {
        return workloads(List.of(), false, guardRails, events.workloads().runState());
    }

    /** Runs the rules, and then lets the provisioner answer the state and the retirement that it has been told. */
    ModelLifecycleFixture obeyed(String... stillRunning) {
        report();
        List<ApplicationName> applications =
                Stream.of(stillRunning).map(ApplicationName::new).toList();
        long retiredVersion = ModelReportBuilder.life(desired(), state)
                .map(ModelDestroyState::retiredVersion)
                .orElse(0L);
        var answer =
                new ObeyedRunState(EventVersionPrecedence.version(events.stateChanged()), retiredVersion, applications);
        return workloads(applications, false, events.workloads().guardRails(), answer);
    }

    ModelLifecycleFixture withMinDestroyDelay(int seconds) {
        minDestroyDelay = Duration.ofSeconds(seconds);
        return this;
    }

    /** While Kafka does not work, the undertaker's own messages are not read back. */
    ModelLifecycleFixture kafkaWorks(boolean works) {
        kafkaWorks = works;
        readBack();
        return this;
    }

    /** Loses what the runs have stored. The events are read again from Kafka. */
    ModelLifecycleFixture databaseLost() {
        state = ModelLifecycleState.INITIAL;
        return this;
    }

    ModelLifecycleFixture locked(boolean locked) {
        return send(next -> new ModelMigrationLock(next, MODEL, next, locked, null));
    }

    ModelLifecycleFixture hosting(String... names) {
        hosted = Stream.of(names)
                .map(name -> new HostedModel(MODEL, new ModelName(name)))
                .toList();
        return this;
    }

    ModelLifecycleFixture withoutProvisioner() {
        provisionerDeployed = false;
        return this;
    }

    /**
     * From now on a write that is planned twice in a row has had no effect, and a failure is reported only if it lasts.
     */
    ModelLifecycleFixture trackingRetries() {
        tracksRetries = true;
        return this;
    }

    ModelLifecycleFixture at(int second) {
        now = START.plusSeconds(second);
        return this;
    }

    ModelLifecycleFixture observing(ObservedModelBuilder observed) {
        cluster = observed;
        return this;
    }

    ModelLifecycleFixture clusterUnreachable() {
        return observing(null);
    }

    /** Continues from the columns of a stored row. */
    ModelLifecycleFixture loading(String wanted, String progress) {
        events = Json.read(wanted, LatestModelEvents.class);
        state = Json.read(progress, ModelLifecycleState.class);
        version = 100;
        return this;
    }

    LatestModelEvents events() {
        return events;
    }

    ModelLifecycleState state() {
        return state;
    }

    /** Returns the plan, and stores nothing. */
    ModelLifecyclePlan plan(ClusterObservation observation) {
        return ModelLifecyclePlanner.plan(desired(), state, observation, now);
    }

    /** Runs until a run needs Kubernetes, and returns what that run would read. */
    ModelLifecyclePlan.Observe nextRead() {
        while (runsAgain(plan(ClusterObservation.Cached.INCONCLUSIVE))) {
            runOnce();
        }
        return (ModelLifecyclePlan.Observe) plan(ClusterObservation.Cached.INCONCLUSIVE);
    }

    ModelLifecyclePlan.Terminal runOnce() {
        ModelLifecyclePlan plan = plan(ClusterObservation.Cached.INCONCLUSIVE);
        if (plan instanceof ModelLifecyclePlan.Observe) {
            plan = plan(
                    cluster == null
                            ? new ClusterObservation.Failed(KubernetesCallFailure.NO_ANSWER)
                            : new ClusterObservation.Read(cluster.build()));
        }
        last = tracksRetries
                ? ReconcileRetryState.track((ModelLifecyclePlan.Terminal) plan, now)
                : (ModelLifecyclePlan.Terminal) plan;
        status = ModelReportBuilder.status(desired(), state, last, now).orElse(status);
        ModelLifecycleState next = status == null ? last.state() : last.state().withReportedBlockers(status.blockers());
        state = Json.read(Json.write(next), ModelLifecycleState.class);
        readBack();
        return last;
    }

    /** Runs until a run writes or waits, and returns the report that then stands. */
    ModelStatus report() {
        for (int run = 0; run < 10; run++) {
            if (!runsAgain(runOnce())) {
                return status;
            }
        }
        throw new AssertionError("The runs do not come to rest: " + last);
    }

    /** Returns the report's status and its reason, such as {@code waiting Pausing}. */
    String summary() {
        ModelStatus report = report();
        return report.status().word() + (report.reason() == null ? "" : " " + report.reason());
    }

    List<ModelCleanupAction> writes() {
        report();
        return last.actions();
    }

    List<String> blockers() {
        return report().blockers().stream().map(Blocker::name).toList();
    }

    List<String> leftovers() {
        return report().leftovers().stream().map(Resource::name).toList();
    }

    Optional<Duration> requeueDelay() {
        report();
        return RequeueDelay.after(last, state.reportedBlockers(), now, now);
    }

    /** Returns the message to the other services, which exists once the model is dying or has been locked. */
    ModelDestroyState lifeMessage() {
        return ModelReportBuilder.life(desired(), state).orElseThrow();
    }

    private boolean runsAgain(ModelLifecyclePlan plan) {
        return plan instanceof ModelLifecyclePlan.Store
                || (kafkaWorks && plan instanceof ModelLifecyclePlan.AwaitAcceptance);
    }

    private void readBack() {
        if (kafkaWorks) {
            events = ModelReportBuilder.life(desired(), state).map(events::with).orElse(events);
        }
    }

    private GuardRailStatus guardRailsInForce() {
        return new GuardRailStatus(events.created().version(), null, "", List.of());
    }

    private ModelLifecycleFixture workloads(
            List<ApplicationName> applications, boolean drained, GuardRailStatus guardRails, ObeyedRunState runState) {
        return send(next -> new ModelWorkloads(
                next,
                MODEL,
                ModelWorkloads.Namespace.READY,
                "",
                applications,
                List.of(),
                drained,
                0,
                null,
                guardRails,
                runState));
    }

    private DesiredModelLifecycle desired() {
        return new DesiredModelLifecycle(
                MODEL, events, hosted, new UndertakerSettings(provisionerDeployed, minDestroyDelay));
    }
}
