package dev.steward.simulation;

import static dev.steward.simulation.Invariants.require;

import dev.steward.events.Statement;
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

    final Chance chance;
    final SimulatedCluster cluster = new SimulatedCluster(this::erased);
    final Invariants invariants;
    /** Calls that were given up, and may still take effect. */
    final List<Write> late = new ArrayList<>();

    private final List<Event> history;
    private final List<Event> sent = new ArrayList<>();
    private final SimulatedProvisioner provisioner;
    private final List<SimulatedService> services;
    private final Map<String, Statement> topics = new HashMap<>();
    private final Consumer<Supplier<String>> trace;
    private long sequence;
    private long effects;

    Simulation(List<Event> history, long seed, Consumer<Supplier<String>> trace) {
        this.history = history;
        this.trace = trace;
        chance = new Chance(seed);
        invariants = new Invariants(cluster, sent);
        provisioner = new SimulatedProvisioner(this);
        services = List.of(
                provisioner, new SimulatedUndertaker(this), new SimulatedMinion(this), new SimulatedUpdater(this));
        cluster.watchers.add(_ -> effects++);
    }

    /** Throws {@link AssertionError} at the first thing that must not happen. */
    void play() {
        cluster.createIfAdmitted(new Thing(Kind.NAMESPACE, "", History.COLLEAGUES.value()));
        boolean restores = chance.oneIn(3);
        for (Event event : history) {
            send(event);
            for (int steps = chance.oneIn(3) ? chance.below(8) : chance.below(250); steps > 0; steps--) {
                meddle(restores);
                step();
            }
        }
        chance.stormy = false;
        settle();
        new Outcome(history, cluster, (type, key) -> topics.get(type + key)).check();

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

    void committed(Statement statement) {
        effects++;
        trace.accept(statement::toString);
        invariants.checkCommitted(statement);
    }

    void publish(Statement statement) {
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

    private void meddle(boolean restores) {
        if (restores && chance.oneIn(60)) {
            SimulatedService service = chance.among(services);
            boolean backsUp = !chance.oneIn(4);
            trace.accept(() ->
                    (backsUp ? "backed up " : "restored ") + service.getClass().getSimpleName());
            if (backsUp) {
                service.backUp();
            } else {
                service.restore();
            }
        }
        if (chance.oneIn(1000)) {
            cluster.createIfAdmitted(
                    new Thing(Kind.CLAIM, chance.among(List.of("shop", "blog", History.COLLEAGUES.value())), "theirs"));
        }
    }

    private void settle() {
        Instant lastEffect = chance.now;
        for (int steps = 0; chance.now.isBefore(lastEffect.plus(QUIET)); steps++) {
            require(steps < MOST_STEPS, "All settles once the faults have stopped", cluster.things.values());
            long before = effects;
            step();
            lastEffect = effects == before ? lastEffect : chance.now;
        }
    }

    private void step() {
        var moves = new ArrayList<>(cluster.moves());
        services.forEach(service -> service.findMoves(moves));
        if (!late.isEmpty() && (!chance.stormy || chance.oneIn(20))) {
            moves.add(() -> write(late.remove(chance.below(late.size())), true));
        }
        if (moves.isEmpty()) {
            Instant soon = chance.now.plus(chance.stormy ? Duration.ofSeconds(1) : QUIET);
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
        invariants.checkErased(volume);
    }
}
