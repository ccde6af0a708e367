package dev.steward.simulation;

import static java.util.Comparator.comparing;

import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.StateMessage;
import dev.steward.events.report.Report;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.ReconcileOutcome;
import dev.steward.runtime.work.Reconciler;
import dev.steward.runtime.work.WorkKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Stands in for the runtime around one service: intake, expiry, the outbox, and backups of the database. A subclass
 * builds the service's real event handler and reconciler over simulated ports.
 */
abstract class SimulatedServiceRuntime {
    private static final int LARGEST_BATCH = 3;
    /** The order of a set differs from one JVM to the next, and must not decide the order of the keys. */
    private static final Comparator<WorkKey> KEY_ORDER =
            comparing(WorkKey::subject).thenComparing(WorkKey::item);

    /** The runtime's own tables, which a backup holds too. */
    private record RuntimeTables(
            Map<String, StateMessage> lastPublished, List<StateMessage> outbox, List<Message> read) {
        RuntimeTables copy() {
            return new RuntimeTables(
                    new LinkedHashMap<>(lastPublished), new ArrayList<>(outbox), new ArrayList<>(read));
        }
    }

    final Simulation simulation;
    final InMemoryDatabase database;
    final SimulatedWorkQueue queue;
    private final List<Message> unread = new ArrayList<>();
    private RuntimeTables backup = new RuntimeTables(Map.of(), List.of(), List.of());
    private RuntimeTables tables = backup.copy();
    private boolean hasSentSinceBackup;
    /** Rows that were last changed before this time are due for expiry. It is null while none is. */
    private Instant expiryLimit;

    private Instant stallEnd = Instant.MIN;

    SimulatedServiceRuntime(Simulation simulation) {
        this.simulation = simulation;
        this.database = new InMemoryDatabase(simulation);
        this.queue =
                new SimulatedWorkQueue(simulation, () -> checked(simulation.withDefect(reconciler())), this::commit);
    }

    abstract EventHandler handler();

    abstract Reconciler reconciler();

    /** Returns the reconciler with any checks that have to follow its runs. */
    Reconciler checked(Reconciler underTest) {
        return underTest;
    }

    /** Does what the real service does when it starts. */
    abstract void start();

    /** Adds the steps that the service's watches and connections could take now. */
    void findWatchSteps(List<Runnable> steps) {}

    final void offer(Message message) {
        if (reads(message)) {
            unread.add(message);
        }
    }

    /** Returns the messages that the service's database has stored. */
    final List<Message> storedMessages() {
        return tables.read();
    }

    /** Blocks the current run until the messages that are unread now have been stored. */
    final void awaitIntake() throws InterruptedException {
        List<Message> offered = List.copyOf(unread);
        simulation.currentRun().await(() -> offered.stream().noneMatch(unread::contains));
    }

    /** Holds intake up for a while, as a rebalance does. The runs go on meanwhile. */
    final void stallIntake() {
        simulation.trace(() -> "stalled the intake of " + getClass().getSimpleName());
        stallEnd = simulation.clock.after(Duration.ofSeconds(1 + simulation.random.nextInt(12)));
    }

    final void findSteps(List<Runnable> steps) {
        if (!unread.isEmpty() && (simulation.clock.hasReached(stallEnd) || !simulation.random.injectsFaults())) {
            steps.add(this::readBatch);
        }
        if (!tables.outbox().isEmpty()) {
            steps.add(this::sendFromOutbox);
        }
        if (expiryLimit != null) {
            steps.add(this::expire);
        }
        queue.findSteps(steps);
        findWatchSteps(steps);
    }

    /** Makes the rows that are not changed from now on due for expiry, as if the retention had passed. */
    final void scheduleExpiry() {
        expiryLimit = simulation.clock.instant();
    }

    void expire() {
        database.inTransaction(() -> {
            if (!handler().expire(expiryLimit, queue::wake)) {
                expiryLimit = null;
            }
        });
    }

    /** Forgets what was last published for a key that has been deleted from its topic. */
    final void forgetPublished(Class<?> type, String key) {
        tables.lastPublished().remove(streamOf(type, key));
    }

    static String streamOf(Class<?> type, String key) {
        return type.getName() + key;
    }

    final void backUp() {
        hasSentSinceBackup = false;
        backup = tables.copy();
        database.backUp();
        queue.backUp();
    }

    /** Goes back to the backup, which may be an empty database, and catches up before any key runs. */
    void restore() {
        var missed = new ArrayList<>(
                tables.read().subList(backup.read().size(), tables.read().size()));
        tables = backup.copy();
        database.restore();
        queue.restore();
        if (hasSentSinceBackup) {
            republish();
        }
        missed.addAll(unread);
        unread.clear();
        store(missed);
        start();
    }

    /** Kafka is ahead of the database, so each key states itself again, except on topics that others write to as well. */
    private void republish() {
        List<StateMessage> own = tables.lastPublished().values().stream()
                .filter(statement -> !(statement instanceof Report && reads(statement)))
                .toList();
        tables.lastPublished().values().removeAll(own);
        own.forEach(statement -> queue.wake(WorkKey.parse(statement.key())));
    }

    private boolean reads(Message message) {
        return handler().reads().contains(MessageType.of(message).topic());
    }

    /** A fault takes a message out of its turn, or leaves it to be read again. */
    private void readBatch() {
        SeededRandom random = simulation.random;
        var batch = new ArrayList<Message>();
        for (int left = 1 + random.nextInt(LARGEST_BATCH); left > 0 && !unread.isEmpty(); left--) {
            int index = random.fault(4) ? random.nextInt(unread.size()) : 0;
            batch.add(random.fault(10) ? unread.get(index) : unread.remove(index));
        }
        store(batch);
    }

    private void store(List<Message> messages) {
        tables.read().addAll(messages);
        var batch = new Batch(messages, new TreeSet<>(KEY_ORDER), new HashSet<>());
        database.inTransaction(() -> handler().store(batch));
        batch.woken().forEach(key -> {
            if (batch.cancelled().contains(key)) {
                queue.wakeAndCancel(key);
            } else {
                queue.wake(key);
            }
        });
    }

    private void commit(ReconcileOutcome outcome) {
        database.inTransaction(outcome.store());
        outcome.wakes().stream().sorted(KEY_ORDER).forEach(queue::wake);
        for (StateMessage statement : outcome.statements()) {
            String stream = streamOf(statement.getClass(), statement.key());
            if (!statement.equals(tables.lastPublished().put(stream, statement))) {
                StateMessage numbered = statement.withSequence(simulation.nextSequence());
                simulation.committed(numbered);
                tables.outbox().add(numbered);
            }
        }
    }

    /** A fault sends the statement and leaves it to be sent again. */
    private void sendFromOutbox() {
        hasSentSinceBackup = true;
        List<StateMessage> outbox = tables.outbox();
        simulation.publish(simulation.random.fault(10) ? outbox.getFirst() : outbox.removeFirst());
    }

    private record Batch(List<Message> all, Set<WorkKey> woken, Set<WorkKey> cancelled) implements EventBatch {
        @Override
        public Stream<Message> messages() {
            return all.stream();
        }

        @Override
        public void forEach(Consumer<Message> apply) {
            all.forEach(apply);
        }

        @Override
        public void wake(WorkKey key) {
            woken.add(key);
        }

        @Override
        public void wakeUrgently(WorkKey key) {
            woken.add(key);
            cancelled.add(key);
        }
    }
}
