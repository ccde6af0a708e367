package dev.steward.simulation;

import static dev.steward.simulation.Invariants.require;

import dev.steward.events.StateMessage;
import dev.steward.events.input.Event;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.simulation.Thing.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One history, played under faults until all is settled. The seed decides everything. */
final class Simulation {
    private static final int MOST_STEPS = 100_000;
    /** Longer than any timeout of a history, and than any wait between two looks. */
    private static final Duration QUIET = Duration.ofSeconds(45);

    /** Longer than the longest pause in a fight, together with the time for which its last repair has to hold. */
    private static final Duration QUIET_AFTER_A_FIGHT = Duration.ofSeconds(100);

    final Chance chance;
    final SimulatedCluster cluster = new SimulatedCluster(this::erased);
    final Invariants invariants;
    final Meddler meddler;
    final WarningWitness witness;
    /** Calls that were given up, and may still take effect. */
    final List<Write> late = new ArrayList<>();

    private final List<Event> history;
    private final List<Event> sent = new ArrayList<>();
    private final SimulatedProvisioner provisioner;
    private final List<SimulatedService> services;
    private final Map<String, StateMessage> topics = new HashMap<>();
    private final Consumer<Supplier<String>> trace;
    private long sequence;
    private long effects;

    Simulation(List<Event> history, long seed, Consumer<Supplier<String>> trace) {
        this.history = history;
        this.trace = trace;
        chance = new Chance(seed);
        invariants = new Invariants(cluster, sent);
        meddler = new Meddler(cluster, chance, trace);
        witness = new WarningWitness(meddler);
        provisioner = new SimulatedProvisioner(this);
        services = List.of(
                provisioner, new SimulatedUndertaker(this), new SimulatedMinion(this), new SimulatedUpdater(this));
        cluster.watchers.add(_ -> effects++);
    }

    /** Throws {@link AssertionError} at the first thing that must not happen. */
    void play() {
        cluster.createIfAdmitted(new Thing(Kind.NAMESPACE, "", History.COLLEAGUES.value()));
        boolean restores = chance.oneIn(3);
        boolean meddles = chance.oneIn(3);
        for (Event event : history) {
            send(event);
            for (int steps = chance.oneIn(3) ? chance.below(8) : chance.below(250); steps > 0; steps--) {
                disturb(restores);
                if (meddles && chance.oneIn(120)) {
                    meddler.meddle();
                }
                step(Duration.ofSeconds(1));
            }
        }
        chance.stormy = false;
        settle();
        var outcome = new Outcome(history, cluster, (type, key) -> topics.get(type + key));
        if (meddles) {
            endMeddling(outcome);
            tryOneMoreAct(outcome);
        } else {
            outcome.check();
        }

        long before = effects;
        history.forEach(event -> services.forEach(service -> service.offer(event)));
        services.forEach(SimulatedService::started);
        settle();
        require(effects == before, "A replay and a restart change nothing", effects - before + " effects");
    }

    long nextSequence() {
        return ++sequence;
    }

    /** Returns whether the cluster took it. */
    boolean write(Write write, boolean isLate) {
        if (!cluster.accepts(write)) {
            return false;
        }
        trace.accept(() -> (isLate ? "late: " : "") + write + " for " + write.by());
        invariants.checkWrite(write, isLate);
        if (write.read() == null) {
            write.next().madeLate = isLate;
        }
        cluster.carryOut(write);
        return true;
    }

    void committed(StateMessage statement) {
        effects++;
        trace.accept(statement::toString);
        invariants.checkCommitted(statement);
    }

    void publish(StateMessage statement) {
        invariants.checkPublished(statement);
        topics.put(statement.getClass() + statement.key(), statement);
        services.forEach(service -> service.offer(statement));
        if (statement instanceof ApplicationStatus report && chance.fault(2)) {
            report.units().stream()
                    .filter(unit -> unit.dyingVersion() != null)
                    .forEach(unit -> provisioner.offer(
                            new UnitDead(report.modelUuid(), unit.name(), unit.dyingVersion(), null)));
        }
    }

    private void send(Event event) {
        trace.accept(() -> "sent " + event);
        sent.add(event);
        services.forEach(service -> service.offer(event));
    }

    private void disturb(boolean restores) {
        if (restores && chance.oneIn(60)) {
            SimulatedService service = chance.among(services);
            boolean backsUp = !chance.oneIn(4);
            trace.accept(() ->
                    (backsUp ? "backed up " : "restored ") + service.getClass().getSimpleName());
            if (backsUp) {
                service.backUp();
            } else {
                service.restore();
                if (service.equals(provisioner)) {
                    witness.forget();
                }
            }
        }
        if (chance.oneIn(1000)) {
            cluster.createIfAdmitted(
                    new Thing(Kind.CLAIM, chance.among(List.of("shop", "blog", History.COLLEAGUES.value())), "theirs"));
        }
    }

    private void tryOneMoreAct(Outcome outcome) {
        List<Thing> active = cluster.things.values().stream()
                .filter(thing -> thing.is(Kind.STATEFUL_SET)
                        && outcome.isLookedAfter(thing.model)
                        && lastReportOn(thing).status() == ApplicationStatus.Status.ACTIVE)
                .toList();
        if (!active.isEmpty()) {
            Thing set = chance.among(active);
            new MeddlingTrial(this, set, outcome.isScaleStated(lastReportOn(set).key())).run();
            endMeddling(outcome);
        }
    }

    private void endMeddling(Outcome outcome) {
        meddler.heldClaims().stream()
                .filter(claim -> claim.homeOf.equals(claim.model))
                .map(this::lastReportOn)
                .forEach(report -> require(
                        report.status() != ApplicationStatus.Status.ACTIVE,
                        "Active does not last over a deleted claim",
                        report));
        meddler.relent();
        settle();
        outcome.check();
        cluster.things.values().stream()
                .filter(thing -> thing.is(Kind.POD) && outcome.isLookedAfter(thing.model))
                .forEach(pod -> witness.checkPassword(
                        pod, cluster.get(Kind.SECRET, pod.key.namespace(), pod.application.value())));
    }

    /** Returns the last published report on the application that has this object. */
    ApplicationStatus lastReportOn(Thing thing) {
        return (ApplicationStatus) topics.get(ApplicationStatus.class + thing.model.value() + "/" + thing.application);
    }

    void runFor(Duration time) {
        Instant end = chance.now.plus(time);
        while (chance.now.isBefore(end)) {
            step(Duration.between(chance.now, end));
        }
    }

    void settle() {
        Duration quiet = meddler.acts.isEmpty() ? QUIET : QUIET_AFTER_A_FIGHT;
        Instant lastEffect = chance.now;
        for (int steps = 0; chance.now.isBefore(lastEffect.plus(quiet)); steps++) {
            require(steps < MOST_STEPS, "All settles once the faults have stopped", cluster.things.values());
            long before = effects;
            step(quiet);
            lastEffect = effects == before ? lastEffect : chance.now;
        }
    }

    /** Makes one move or, if there is none, lets time pass until there is. */
    private void step(Duration longestWait) {
        var moves = new ArrayList<>(cluster.moves());
        services.forEach(service -> service.findMoves(moves));
        if (!late.isEmpty() && (!chance.stormy || chance.oneIn(20))) {
            moves.add(() -> write(late.remove(chance.below(late.size())), true));
        }
        if (moves.isEmpty()) {
            Instant soon = chance.now.plus(longestWait);
            chance.now = services.stream()
                    .flatMap(SimulatedService::timers)
                    .filter(soon::isAfter)
                    .min(Comparator.naturalOrder())
                    .orElse(soon);
        } else {
            chance.among(moves).run();
            chance.now = chance.now.plusMillis(20);
        }
    }

    private void erased(Thing volume) {
        if (!meddler.hasDeleted(volume.parent)) {
            invariants.checkErased(volume);
        }
    }
}
