package dev.steward.simulation;

import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.StateMessage;
import dev.steward.events.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Stands in for the runtime around one service's rules: intake, the work queue with its leases, and the outbox. A run is
 * a chain of steps, between which anything may happen.
 */
abstract class SimulatedService {
    private static final Duration LEASE = Duration.ofSeconds(10);
    static final Duration BACKOFF = Duration.ofSeconds(2);

    /** What a step returns is the next one, or null at the end. */
    interface Step {
        Step take();
    }

    /** All that a backup holds. Its values never change. */
    private record Database(
            Map<String, Object> rows,
            Map<String, Instant> due,
            Map<String, StateMessage> published,
            List<StateMessage> outbox,
            List<Message> read) {
        Database copy() {
            return new Database(
                    new LinkedHashMap<>(rows),
                    new LinkedHashMap<>(due),
                    new HashMap<>(published),
                    new ArrayList<>(outbox),
                    new ArrayList<>(read));
        }
    }

    private static final class Run {
        final long number;
        Step next;
        boolean wokenAgain;
        Instant lostAt;

        Run(long number) {
            this.number = number;
        }
    }

    final Simulation world;
    final List<Message> unread = new ArrayList<>();

    private final Set<Topic> topics;
    private final Map<String, Run> runs = new LinkedHashMap<>();
    private Database database = new Database(Map.of(), Map.of(), Map.of(), List.of(), List.of()).copy();
    private Database backup = database.copy();
    private long runsBegun;
    private boolean hasSentSinceBackup;

    SimulatedService(Simulation world, Set<Topic> topics) {
        this.world = world;
        this.topics = topics;
    }

    abstract void store(Message message);

    abstract Step reconcile(String key);

    /** Wakes what a real service wakes when it starts. */
    abstract void started();

    /** Further things that could happen now. */
    void findOwnMoves(List<Runnable> moves) {}

    final void offer(Message message) {
        if (topics.contains(MessageType.of(message).topic())) {
            unread.add(message);
        }
    }

    final <T> T row(String name, T absent) {
        @SuppressWarnings("unchecked")
        T row = (T) database.rows().getOrDefault(name, absent);
        return row;
    }

    /** Returns whether that changed it. */
    final <T> boolean change(String name, T absent, UnaryOperator<T> change) {
        T before = row(name, absent);
        T after = change.apply(before);
        database.rows().put(name, after);
        return !after.equals(before);
    }

    final boolean has(String name) {
        return database.rows().containsKey(name);
    }

    final void wake(String key) {
        database.due().put(key, world.chance.now);
        if (runs.containsKey(key)) {
            runs.get(key).wokenAgain = true;
        }
    }

    /** The last step of a run. {@code again} is null if only a wake is to bring another. */
    final Step commit(String key, Duration again, Runnable store, List<? extends StateMessage> statements) {
        return () -> {
            if (!runs.remove(key).wokenAgain) {
                database.due().compute(key, (_, _) -> again == null ? null : world.chance.now.plus(again));
            }
            store.run();
            for (StateMessage statement : statements) {
                if (!statement.equals(database.published().put(statement.getClass() + statement.key(), statement))) {
                    StateMessage numbered = statement.withSequence(world.nextSequence());
                    world.committed(numbered);
                    database.outbox().add(numbered);
                }
            }
            return null;
        };
    }

    /** Makes the writes one step at a time. A call that times out may take effect long after its run has ended. */
    final Step write(List<Write> writes, BooleanSupplier guard, Function<Boolean, Step> then) {
        if (writes.isEmpty()) {
            return then.apply(true);
        }
        return () -> {
            if (!guard.getAsBoolean() || world.chance.fault(30)) {
                return then.apply(false);
            }
            if (world.chance.fault(25)) {
                world.late.add(writes.getFirst());
                return then.apply(false);
            }
            return world.write(writes.getFirst(), false) && !world.chance.fault(30)
                    ? write(writes.subList(1, writes.size()), guard, then)
                    : then.apply(false);
        };
    }

    final Step afterEarlierRuns(String subject, Step next) {
        long mark = runsBegun;
        return new Step() {
            @Override
            public Step take() {
                return runs.entrySet().stream()
                                .anyMatch(
                                        run -> run.getKey().startsWith(subject + "/") && run.getValue().number <= mark)
                        ? this
                        : next;
            }
        };
    }

    final void findMoves(List<Runnable> moves) {
        Chance chance = world.chance;
        if (!unread.isEmpty()) {
            moves.add(() -> {
                int index = chance.fault(4) ? chance.below(unread.size()) : 0;
                read(chance.fault(10) ? unread.get(index) : unread.remove(index));
            });
        }
        if (!database.outbox().isEmpty()) {
            moves.add(() -> {
                hasSentSinceBackup = true;
                world.publish(
                        chance.fault(10)
                                ? database.outbox().getFirst()
                                : database.outbox().removeFirst());
            });
        }
        runs.values().removeIf(run -> run.lostAt != null && !chance.now.isBefore(run.lostAt));
        database.due().forEach((key, due) -> {
            Run run = runs.get(key);
            if (run == null && !due.isAfter(chance.now)) {
                moves.add(() -> begin(key));
            } else if (run != null && run.lostAt == null) {
                moves.add(() -> advance(run));
            }
        });
        findOwnMoves(moves);
    }

    /** When it next has something to do, if it has nothing now. */
    final Stream<Instant> timers() {
        return database.due().entrySet().stream()
                .map(due -> runs.containsKey(due.getKey()) ? runs.get(due.getKey()).lostAt : due.getValue())
                .filter(Objects::nonNull);
    }

    final void backUp() {
        hasSentSinceBackup = false;
        backup = database.copy();
    }

    /** Goes back to the backup, which may be an empty database, and catches up before any key runs. */
    final void restore() {
        List<Message> missed = new ArrayList<>(
                database.read().subList(backup.read().size(), database.read().size()));
        database = backup.copy();

        runs.clear();
        if (hasSentSinceBackup) {
            database.published().values().removeIf(statement -> {
                boolean shared = topics.contains(MessageType.of(statement).topic());
                if (!shared) {
                    wake(statement.key());
                }
                return !shared;
            });
        }
        missed.addAll(unread);
        unread.clear();
        missed.forEach(this::read);
        started();
    }

    private void read(Message message) {
        database.read().add(message);
        store(message);
    }

    private void begin(String key) {
        var run = new Run(++runsBegun);
        runs.put(key, run);
        run.next = () -> reconcile(key);
    }

    /** A replica that is killed, or is frozen for longer than its lease, commits nothing. */
    private void advance(Run run) {
        if (world.chance.fault(60)) {
            run.lostAt = world.chance.now.plus(LEASE);
        } else {
            run.next = run.next.take();
        }
    }
}
