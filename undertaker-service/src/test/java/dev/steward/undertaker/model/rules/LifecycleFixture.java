package dev.steward.undertaker.model.rules;

import dev.steward.events.Message;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Runs the rules for one model, without any I/O. The state passes through its JSON after each run, as in a restart. */
final class LifecycleFixture {
    static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private LatestModelEvents events;
    private LifecycleState state = LifecycleState.INITIAL;
    private List<HostedModel> hosted = List.of();
    private boolean provisionerDeployed = true;
    private boolean tracksRetries;
    private Instant now = START;
    private ObservedModelBuilder cluster = ObservedModelBuilder.active();
    private long version = 1;
    private Plan.Terminal last;
    private ModelStatus status;

    private LifecycleFixture(boolean isSystem) {
        events = LatestModelEvents.UNKNOWN.with(
                new ModelCreated(MODEL, version, new ModelName("shop"), isSystem, null, null));
        drained();
    }

    static LifecycleFixture ordinary() {
        return new LifecycleFixture(false);
    }

    static LifecycleFixture system() {
        return new LifecycleFixture(true);
    }

    LifecycleFixture send(LongFunction<Message> message) {
        events = events.with(message.apply(++version));
        return this;
    }

    LifecycleFixture destroy(ModelStorage storage) {
        return send(next -> new ModelDying(MODEL, next, false, null, storage, null));
    }

    LifecycleFixture force(int seconds, ModelStorage storage) {
        return send(next -> new ModelDying(MODEL, next, true, Duration.ofSeconds(seconds), storage, null));
    }

    LifecycleFixture offers(String... names) {
        return send(next -> new ModelResourcesChanged(
                MODEL,
                next,
                Stream.of(names).map(name -> new Resource("offer", name)).toList()));
    }

    LifecycleFixture drained() {
        return send(next -> new ModelWorkloads(
                next, MODEL, ModelWorkloads.Namespace.READY, "", List.of(), List.of(), true, 0, null));
    }

    LifecycleFixture running(String application) {
        return send(next -> new ModelWorkloads(
                next,
                MODEL,
                ModelWorkloads.Namespace.READY,
                "",
                List.of(new ApplicationName(application)),
                List.of(),
                false,
                0,
                null));
    }

    LifecycleFixture locked(boolean locked) {
        return send(next -> new ModelLock(next, MODEL, next, locked, null));
    }

    LifecycleFixture hosting(String... names) {
        hosted = Stream.of(names)
                .map(name -> new HostedModel(MODEL, new ModelName(name)))
                .toList();
        return this;
    }

    LifecycleFixture withoutProvisioner() {
        provisionerDeployed = false;
        return this;
    }

    /**
     * From now on a write that is planned twice in a row has had no effect, and a failure is reported only if it lasts.
     */
    LifecycleFixture trackingRetries() {
        tracksRetries = true;
        return this;
    }

    LifecycleFixture at(int second) {
        now = START.plusSeconds(second);
        return this;
    }

    LifecycleFixture observing(ObservedModelBuilder observed) {
        cluster = observed;
        return this;
    }

    LifecycleFixture clusterUnreachable() {
        return observing(null);
    }

    /** Continues from the columns of a stored row. */
    LifecycleFixture loading(String wanted, String progress) {
        events = Json.read(wanted, LatestModelEvents.class);
        state = Json.read(progress, LifecycleState.class);
        version = 100;
        return this;
    }

    LatestModelEvents events() {
        return events;
    }

    LifecycleState state() {
        return state;
    }

    /** Returns the plan, and stores nothing. */
    Plan plan(ClusterObservation observation) {
        return LifecyclePlanner.plan(desired(), state, observation, now);
    }

    /** Runs until a run needs Kubernetes, and returns what that run would read. */
    Plan.Observe nextRead() {
        if (plan(ClusterObservation.Cached.INCONCLUSIVE) instanceof Plan.Store) {
            runOnce();
        }
        return (Plan.Observe) plan(ClusterObservation.Cached.INCONCLUSIVE);
    }

    Plan.Terminal runOnce() {
        Plan plan = plan(ClusterObservation.Cached.INCONCLUSIVE);
        if (plan instanceof Plan.Observe) {
            plan = plan(
                    cluster == null
                            ? new ClusterObservation.Failed(ClusterFailure.NO_ANSWER)
                            : new ClusterObservation.Read(cluster.build()));
        }
        last = tracksRetries ? RetryState.track((Plan.Terminal) plan, now) : (Plan.Terminal) plan;
        status = ModelReportBuilder.status(desired(), state, last, now).orElse(status);
        LifecycleState next = status == null ? last.state() : last.state().withReportedBlockers(status.blockers());
        state = Json.read(Json.write(next), LifecycleState.class);
        return last;
    }

    /** Runs until a run writes or waits, and returns the report that then stands. */
    ModelStatus report() {
        for (int run = 0; run < 10; run++) {
            if (!(runOnce() instanceof Plan.Store)) {
                return status;
            }
        }
        throw new AssertionError("The runs do not come to rest: " + last);
    }

    List<Action> writes() {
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

    private DesiredLifecycle desired() {
        return new DesiredLifecycle(MODEL, events, hosted, provisionerDeployed);
    }
}
