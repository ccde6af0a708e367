package dev.steward.cli.change;

import static java.util.stream.Collectors.toSet;

import dev.steward.cli.Stop;
import dev.steward.cli.kafka.Connection;
import dev.steward.cli.kafka.DeadLetter;
import dev.steward.cli.kafka.Delivery;
import dev.steward.cli.kafka.EventSender;
import dev.steward.cli.kafka.Place;
import dev.steward.cli.kafka.ReportLine;
import dev.steward.cli.kafka.Tail;
import dev.steward.cli.state.Lookup;
import dev.steward.cli.state.Moment;
import dev.steward.cli.state.World;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.Topic;
import dev.steward.events.input.Event;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A command's view of one installation, and its way to send to it. For one thread. */
public final class Session implements AutoCloseable {
    public static final Set<Topic.Kind> EVERYTHING =
            Set.of(Topic.Kind.INPUT, Topic.Kind.REPORT, Topic.Kind.DEAD_LETTER);
    private static final Duration POLL = Duration.ofMillis(100);

    private final Connection connection;
    private final Tail tail;
    private final World world = new World(0);
    private final Set<Place> sent = new HashSet<>();

    public Session(Connection connection, Set<Topic.Kind> kinds) {
        this.connection = connection;
        this.tail = Tail.open(connection, kinds);
    }

    public World world() {
        return world;
    }

    public Lookup lookup() {
        return new Lookup(world);
    }

    /** Reads all that Kafka has now. */
    public void catchUp() {
        while (!tail.caughtUp()) {
            read();
        }
    }

    /** Waits briefly for more, and returns the messages among it. */
    public List<Message> read() {
        var messages = new ArrayList<Message>();
        for (Delivery delivery : tail.poll(POLL)) {
            var letter = new DeadLetter(delivery);
            if (delivery.topic() == Topic.DEAD_LETTERS && sent.contains(letter.origin())) {
                throw Stop.refused("Steward parked the event as dead letter " + letter.id() + ": " + letter.cause());
            }
            world.note(delivery).ifPresent(messages::add);
        }
        return messages;
    }

    /** A broker might create a missing topic by itself, with settings under which events expire. */
    public void send(List<Event> events) {
        for (Event event : events) {
            Topic topic = MessageType.of(event).topic();
            if (!tail.hasFound(topic)) {
                throw Stop.refused(connection + " has no topic " + connection.name(topic)
                        + ". Has Steward been started there, with this prefix?");
            }
        }
        if (!events.isEmpty()) {
            try (EventSender sender = EventSender.open(connection)) {
                sent.addAll(sender.sendAll(events));
            }
            events.forEach(event -> world.note(new Moment(Instant.now(), event)));
        }
    }

    /** Reads on until no goal is pending or one has failed, or the time is up. {@code progress} gets each report that reads differently. */
    public Goal.State await(List<Goal> goals, Duration limit, Consumer<Report> progress) {
        long start = System.nanoTime();
        var shown = new IdentityHashMap<Goal, String>();
        while (true) {
            for (Goal goal : goals) {
                goal.report().ifPresent(report -> {
                    String line = ReportLine.of(report);
                    if (!line.equals(shown.put(goal, line))) {
                        progress.accept(report);
                    }
                });
            }
            Set<Goal.State> states = goals.stream().map(Goal::state).collect(toSet());
            if (states.contains(Goal.State.FAILED)) {
                return Goal.State.FAILED;
            }
            if (!states.contains(Goal.State.PENDING)) {
                return Goal.State.REACHED;
            }
            if (Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0) {
                return Goal.State.PENDING;
            }
            read();
        }
    }

    @Override
    public void close() {
        tail.close();
    }
}
