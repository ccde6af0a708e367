package dev.steward.undertaker.model;

import dev.steward.events.Message;
import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.internal.ModelLife;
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

/** Runs one model's rounds on the rules alone. Progress passes through its stored form each time, as over a restart. */
final class Rounds {
    static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    static final Failure NO_ANSWER = new Failure("ClusterUnreachable", "Kubernetes does not answer");

    private Model model;
    private Progress progress = Progress.NONE;
    private List<Hosted> hosted = List.of();
    private boolean provisionerDeployed = true;
    private boolean notesAttempts;
    private Instant now = START;
    private Seen cluster = Seen.active();
    private long version = 1;
    private Decision last;
    private ModelStatus status;

    private Rounds(boolean isSystem) {
        model = Model.UNKNOWN.with(new ModelCreated(MODEL, version, new ModelName("shop"), isSystem, null, null));
        drained();
    }

    static Rounds ordinary() {
        return new Rounds(false);
    }

    static Rounds system() {
        return new Rounds(true);
    }

    Rounds send(LongFunction<Message> message) {
        model = model.with(message.apply(++version));
        return this;
    }

    Rounds destroy(ModelStorage storage) {
        return send(next -> new ModelDying(MODEL, next, false, null, storage, null));
    }

    Rounds force(int seconds, ModelStorage storage) {
        return send(next -> new ModelDying(MODEL, next, true, Duration.ofSeconds(seconds), storage, null));
    }

    Rounds offers(String... names) {
        return send(next -> new ModelResourcesChanged(
                MODEL,
                next,
                Stream.of(names).map(name -> new Resource("offer", name)).toList()));
    }

    Rounds drained() {
        return send(next -> new ModelWorkloads(
                next, MODEL, ModelWorkloads.Namespace.READY, "", List.of(), List.of(), true, 0, null));
    }

    Rounds running(String application) {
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

    Rounds locked(boolean locked) {
        return send(next -> new ModelLock(next, MODEL, next, locked, null));
    }

    Rounds hosting(String... names) {
        hosted = Stream.of(names)
                .map(name -> new Hosted(MODEL, new ModelName(name)))
                .toList();
        return this;
    }

    Rounds withoutProvisioner() {
        provisionerDeployed = false;
        return this;
    }

    /** From now on a write that is decided twice in a row has had no effect, and a failure has to last. */
    Rounds notingAttempts() {
        notesAttempts = true;
        return this;
    }

    Rounds at(int second) {
        now = START.plusSeconds(second);
        return this;
    }

    Rounds seeing(Seen seen) {
        cluster = seen;
        return this;
    }

    Rounds clusterAway() {
        return seeing(null);
    }

    Life life() {
        return new Life(model, progress, hosted, provisionerDeployed, now);
    }

    Decision once() {
        Life life = life();
        last = life.decideUnseen()
                .orElseGet(() -> cluster == null ? life.failing(NO_ANSWER) : life.decide(cluster.sighting()));
        last = notesAttempts ? Attempt.note(life, last) : last;
        status = Reporting.status(MODEL, life, last).orElse(status);
        Progress next = status == null ? last.progress() : last.progress().blockedBy(status.blockers());
        progress = Json.read(Json.write(next), Progress.class);
        return last;
    }

    /** Runs until a round writes or waits, and returns the report that then stands. */
    ModelStatus report() {
        for (int round = 0; round < 10; round++) {
            if (once().next() != Decision.Next.AT_ONCE || !last.actions().isEmpty()) {
                return status;
            }
        }
        throw new AssertionError("The rounds do not come to rest: " + last);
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

    Optional<Duration> nextLook() {
        report();
        return Schedule.after(last, progress.blockers(), now, now);
    }

    ModelLife word() {
        return Reporting.life(MODEL, model, progress);
    }
}
