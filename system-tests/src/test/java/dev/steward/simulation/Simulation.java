package dev.steward.simulation;

import static dev.steward.simulation.SimulationInvariantChecker.require;

import dev.steward.events.StateMessage;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.ModelNetwork;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import dev.steward.runtime.work.Reconciler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Plays one history on the four real services, under faults, until all has settled. The seed decides every step. */
final class Simulation {
    private static final int MOST_STEPS = 100_000;
    private static final Duration STEP = Duration.ofMillis(10);
    private static final Duration LONGEST_IDLE_STEP = Duration.ofMillis(200);
    /** This is longer than any timeout of a history, and than any interval between two polls. */
    private static final Duration QUIET = Duration.ofSeconds(45);
    /** This is longer than the longest pause in a fight, together with the time for which its last repair has to hold. */
    private static final Duration QUIET_AFTER_A_FIGHT = Duration.ofSeconds(100);

    final SeededRandom random;
    final SimulatedClock clock = new SimulatedClock();
    final SimulatedCluster cluster = new SimulatedCluster(clock);
    final SimulatedKubernetesControllers controllers = new SimulatedKubernetesControllers(cluster, this::checkErased);
    final SentEvents sent = new SentEvents();
    final RetirementChecker retirements = new RetirementChecker(this);
    final RunStateChecker runStates = new RunStateChecker(this);
    final GuardRailChecker guardRails = new GuardRailChecker(this);
    final GeneratedSecretChecker generatedSecrets = new GeneratedSecretChecker(this);
    final AdoptionScenario adoption = new AdoptionScenario(this);
    final SimulatedApiServer apiServer;
    final SimulationInvariantChecker invariants;
    final DriftInjector drift;
    final DataLossWarningChecker warnings;

    // These are the operator's settings.
    final ModelNetwork defaultNetwork;
    final Duration minDestroyDelay;
    /** The situations that this history has come to. */
    final Set<SimulationCoverageGoal> situations = EnumSet.noneOf(SimulationCoverageGoal.class);

    private final List<Event> history;

    private final SimulatedExternalClusterUser others = new SimulatedExternalClusterUser(this);
    private final ProvisionerHarness provisioner;
    private final UndertakerSimulationHarness undertaker;
    private final List<SimulatedServiceRuntime> services;
    private final Map<String, StateMessage> lastOnKafka = new HashMap<>();
    private final Consumer<Supplier<String>> trace;
    private final UnaryOperator<Reconciler> defect;
    private final List<Runnable> steps = new ArrayList<>();

    // Each of these features is in only some histories, so that none hides the faults that another would show.
    private final boolean hasRestores;
    private final boolean hasDrift;
    private final boolean hasFinalizers;
    private final boolean hasExpiry;
    private final boolean hasStatusOnly;

    private SimulatedReconcileRun currentRun;
    private long sequence;
    private long effects;

    /** @param defect wraps each service's reconciler, to show that the checks notice a broken one */
    Simulation(List<Event> history, long seed, UnaryOperator<Reconciler> defect, Consumer<Supplier<String>> trace) {
        this.history = history;
        this.defect = defect;
        this.trace = trace;
        random = new SeededRandom(seed);
        hasRestores = random.oneIn(3);
        hasDrift = random.oneIn(3);
        hasFinalizers = random.oneIn(3);
        hasExpiry = random.oneIn(4);
        hasStatusOnly = history.stream()
                .anyMatch(event -> event instanceof ApplicationDesired desired
                        && desired.specification().statusOnly());
        defaultNetwork = random.oneIn(3) ? ModelNetwork.OPEN : ModelNetwork.ISOLATED;
        minDestroyDelay = Duration.ofSeconds(random.oneIn(8) ? 10 : 0);
        apiServer = new SimulatedApiServer(this);
        drift = new DriftInjector(this);
        warnings = new DataLossWarningChecker(cluster, drift);
        provisioner = new ProvisionerHarness(this);
        undertaker = new UndertakerSimulationHarness(this);
        services = List.of(
                provisioner,
                undertaker,
                new MigrationMinionSimulationHarness(this),
                new ControllerUpdaterSimulationHarness(this));
        invariants = new SimulationInvariantChecker(this, undertaker::storedMessages);
        cluster.listeners.add(_ -> effects++);
    }

    /** Throws {@link AssertionError} at the first thing that must not happen. */
    void play() {
        adoption.createNamespace();
        others.createSecretSource();
        for (int i = 0; i < history.size(); i++) {
            Event event = history.get(i);
            boolean isLateModel = event instanceof ModelCreated
                    && i > 1
                    && sent.highest(ModelCreated.class, event.key()).isEmpty();
            if (hasExpiry && (isLateModel || random.oneIn(6))) {
                random.setFaults(false);
                settle();
                letRetentionPass();
                random.setFaults(true);
                takeDisturbedSteps(random.nextInt(16));
            }
            send(EventHistoryGenerator.sentAt(clock.instant(), event));
            if (i + 1 < history.size()
                    && history.get(i + 1) instanceof ModelRestored next
                    && isDueSoon(next.key())
                    && !random.oneIn(3)) {
                approachTimeOf(next.key());
            } else {
                takeDisturbedSteps(random.nextInt(random.oneIn(3) ? 16 : 500));
            }
        }
        random.setFaults(false);
        settle();
        new SimulationEnding(this, others, hasFinalizers, hasDrift).play();
        if (hasExpiry) {
            letRetentionPass();
            settleAndCheck();
            new ApplicationEndStateChecker(this).checkExpiry(provisioner::keepsSpecificationOf);
        }
        checkReplayAndRestart();
    }

    /** Returns whether the model is to run, and is neither locked, dying nor released. */
    boolean isLookedAfter(ModelUuid model) {
        return !retirements.isAccepted(model)
                && sent.standingDestroy(model.value()).isEmpty()
                && sent.stateOf(model.value()) == ModelRunState.RUNNING
                && !sent.isLockedOrReleased(model.value());
    }

    void settleAndCheck() {
        settle();
        new SimulationEndStateChecker(this).check();
    }

    /** Takes the provisioner and the undertaker back to their backups, which in most histories are empty. */
    void restoreDatabases() {
        trace(() -> "restored the databases");
        provisioner.restore();
        undertaker.restore();
    }

    /** Lets the scheduler take other steps first, if a run is calling. The event handlers and the watches never wait. */
    void yieldToScheduler() {
        if (currentRun != null) {
            Coroutine.suspend();
        }
    }

    void advance(SimulatedReconcileRun run) {
        currentRun = run;
        run.advance();
        currentRun = null;
    }

    SimulatedReconcileRun currentRun() {
        return currentRun;
    }

    Reconciler withDefect(Reconciler reconciler) {
        return defect.apply(reconciler);
    }

    void reached(SimulationCoverageGoal situation) {
        situations.add(situation);
    }

    void trace(Supplier<String> line) {
        trace.accept(line);
    }

    /** Notes a write or a statement. The simulation has settled only when there has been none for a while. */
    void recordEffect(Supplier<String> description) {
        effects++;
        trace(description);
    }

    long nextSequence() {
        return ++sequence;
    }

    void committed(StateMessage statement) {
        recordEffect(statement::toString);
        invariants.checkCommitted(statement);
        retirements.checkCommitted(statement);
        runStates.checkCommitted(statement);
        guardRails.checkCommitted(statement);
        generatedSecrets.checkCommitted(statement);
    }

    /** Checks a write that is about to take effect. */
    void checkWrite(SimulatedKubernetesWrite write, boolean isLate) {
        invariants.checkWrite(write, isLate);
        guardRails.noteWrite(write, isLate);
        if (!isLate) {
            runStates.checkWrite(write);
            generatedSecrets.checkWrite(write);
            if (write.startsPods()) {
                guardRails.checkPodStart(provisioner.modelReadByCurrentRun());
            }
        }
    }

    /** Puts the statement on Kafka. While there are faults, only some of the units that are told to go answer. */
    void publish(StateMessage statement) {
        invariants.checkPublished(statement);
        retirements.checkPublished(statement);
        lastOnKafka.put(SimulatedServiceRuntime.streamOf(statement.getClass(), statement.key()), statement);
        services.forEach(service -> service.offer(statement));
        if (statement instanceof ApplicationStatus report && random.fault(2)) {
            report.units().stream()
                    .filter(unit -> unit.dyingVersion() != null)
                    .forEach(unit -> provisioner.offer(
                            new UnitDead(report.modelUuid(), unit.name(), unit.dyingVersion(), null)));
        }
    }

    /** Returns null if nothing of this type has been published for the key. */
    <T extends StateMessage> T lastPublished(Class<T> type, String key) {
        return type.cast(lastOnKafka.get(SimulatedServiceRuntime.streamOf(type, key)));
    }

    /** Returns the last published report on the application that has this object. */
    ApplicationStatus lastReportOn(SimulatedObject object) {
        return lastPublished(ApplicationStatus.class, object.applicationKey());
    }

    void runFor(Duration time) {
        Instant end = clock.after(time);
        while (!clock.hasReached(end)) {
            step(Duration.between(clock.instant(), end));
        }
    }

    /** Takes steps until nothing has been written or published for a while. */
    void settle() {
        Duration quiet = drift.injected.isEmpty() ? QUIET : QUIET_AFTER_A_FIGHT;
        Instant end = clock.after(quiet);
        for (int taken = 0; !clock.hasReached(end); taken++) {
            require(taken < MOST_STEPS, "All settles once the faults have stopped", cluster.objects());
            long before = effects;
            step(quiet);
            end = effects == before ? end : clock.after(quiet);
        }
    }

    void send(Event event) {
        trace(() -> "sent " + event);
        sent.add(event, clock.instant());
        runStates.noteSent(event);
        services.forEach(service -> service.offer(event));
    }

    private boolean isDueSoon(String model) {
        return timeOf(model).filter(time -> time.isBefore(clock.after(QUIET))).isPresent();
    }

    /** Goes on until just before or just after the retired model's time, so that the next event races it. */
    private void approachTimeOf(String model) {
        Instant end = timeOf(model).orElseThrow().plusMillis(random.nextInt(-300, 600));
        while (!clock.hasReached(end)) {
            disturb();
            step(LONGEST_IDLE_STEP);
        }
        if (random.oneIn(2)) {
            undertaker.stallIntake();
        }
    }

    private Optional<Instant> timeOf(String model) {
        return sent.standingDestroy(model).flatMap(retirements::earliestTimeOf);
    }

    private void takeDisturbedSteps(int count) {
        for (int taken = 0; taken < count; taken++) {
            disturb();
            step(LONGEST_IDLE_STEP);
        }
    }

    private void disturb() {
        if (hasRestores && random.oneIn(120)) {
            backUpOrRestore(random.among(services));
        }
        if (hasDrift && random.oneIn(240)) {
            drift.injectAny();
        }
        if (hasDrift && random.oneIn(600)) {
            new GuardRailDriftInjector(this).injectAny();
        }
        if (random.oneIn(400)) {
            random.among(services).stallIntake();
        }
        if (random.oneIn(500)) {
            adoption.consent();
        }
        if (random.oneIn(1500)) {
            others.changeSecretSource();
        }
        if (hasFinalizers && random.oneIn(100)) {
            others.addFinalizer();
        }
        if (hasFinalizers && random.oneIn(400)) {
            others.removeOneFinalizer();
        }
        if (hasStatusOnly && random.oneIn(150)) {
            others.changeOwnWorkload();
        }
        if (random.oneIn(2000)) {
            others.addClaim();
        }
    }

    private void backUpOrRestore(SimulatedServiceRuntime service) {
        boolean backsUp = !random.oneIn(4);
        trace(() -> (backsUp ? "backed up " : "restored ") + service.getClass().getSimpleName());
        if (backsUp) {
            service.backUp();
        } else {
            service.restore();
        }
    }

    /** Call this once all has settled. Each service then expires its rows in a later step, which races with new events. */
    private void letRetentionPass() {
        trace(() -> "the retention has passed");
        services.forEach(SimulatedServiceRuntime::scheduleExpiry);
    }

    void checkReplayAndRestart() {
        long before = effects;
        trace(() -> "replay and restart");
        sent.all().forEach(event -> services.forEach(service -> service.offer(event)));
        services.forEach(SimulatedServiceRuntime::start);
        settle();
        require(effects == before, "A replay and a restart change nothing", effects - before + " effects");
    }

    /** Takes one of the possible steps or, if there is none, lets time pass until there is. */
    private void step(Duration longestWait) {
        steps.clear();
        steps.addAll(controllers.steps());
        services.forEach(service -> service.findSteps(steps));
        apiServer.findSteps(steps);
        if (steps.isEmpty()) {
            Instant next = clock.after(longestWait);
            for (SimulatedServiceRuntime service : services) {
                next = service.queue.firstTimerOr(next);
            }
            clock.advanceTo(next);
        } else {
            random.among(steps).run();
            clock.advanceTo(clock.after(STEP));
        }
    }

    private void checkErased(SimulatedObject volume) {
        if (!drift.hasDeleted(volume.parent)) {
            invariants.checkErased(volume);
        }
    }
}
