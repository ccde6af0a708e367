package dev.steward.cli.change;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.steward.cli.Stop;
import dev.steward.cli.kafka.DeadLetter;
import dev.steward.cli.state.Lookup;
import dev.steward.cli.state.Moment;
import dev.steward.cli.state.Subject;
import dev.steward.cli.state.World;
import dev.steward.cli.view.ReportLine;
import dev.steward.client.EventSender;
import dev.steward.client.KafkaConnection;
import dev.steward.client.ReceivedRecord;
import dev.steward.client.RecordPosition;
import dev.steward.client.TopicReader;
import dev.steward.events.Message;
import dev.steward.events.MessageType;
import dev.steward.events.Topic;
import dev.steward.events.input.Event;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A command's view of one installation, and its way to send to it. For one thread. */
public final class Session implements AutoCloseable {
    public static final Set<Topic.Kind> EVERYTHING =
            Set.of(Topic.Kind.INPUT, Topic.Kind.REPORT, Topic.Kind.DEAD_LETTER);
    private static final String SAME_VERSION =
            "Someone else took the same version at the same moment. Run the command again if you still want it.";
    private static final Duration POLL = Duration.ofMillis(100);

    private final KafkaConnection connection;
    private final TopicReader tail;
    private final World world = new World(0);
    private final Map<RecordPosition, Event> sent = new HashMap<>();
    private final Set<RecordPosition> unread = new HashSet<>();
    private final Map<Event, DeadLetter> parked = new LinkedHashMap<>();

    public Session(KafkaConnection connection, Set<Topic.Kind> kinds) {
        this.connection = connection;
        this.tail = TopicReader.open(connection, kinds);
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
        for (ReceivedRecord delivery : tail.poll(POLL)) {
            unread.remove(delivery.place());
            if (delivery.topic() == Topic.DEAD_LETTERS) {
                var letter = new DeadLetter(delivery);
                Optional.ofNullable(sent.get(letter.origin())).ifPresent(event -> parked.put(event, letter));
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
        if (events.isEmpty()) {
            return;
        }
        try (EventSender sender = EventSender.open(connection)) {
            List<RecordPosition> places = sender.sendAll(events);
            IntStream.range(0, places.size()).forEach(i -> sent.put(places.get(i), events.get(i)));
            unread.addAll(places);
        }
        // Reading them back puts them behind what others have sent meanwhile. An open transaction may hide them.
        catchUp();
        unread.forEach(place -> world.note(new Moment(Instant.now(), requireNonNull(sent.get(place)))));
        unread.clear();
    }

    /** Throws {@link Stop} if a service has parked one of the events that this session sent. */
    public void refuseIfParked() {
        parked.forEach((event, letter) -> {
            throw Stop.refused(
                    "Steward parked the event for the " + world.subjectOf(event).label()
                            + " as dead letter " + letter.id() + ", so it has no effect: " + letter.cause()
                            + (world.subjectOf(event).hasRivalOf(event) ? "\n" + SAME_VERSION : ""));
        });
    }

    /** For a command that does not wait: throws {@link Stop} if it is already clear that an event will not have its effect. */
    public void refuseIfLost(Goal goal) {
        refuseIfParked();
        Event request = goal.request();
        Subject subject = goal.subject();
        if (subject.hasRivalOf(request)
                && subject.latest(request.getClass()).filter(request::equals).isEmpty()) {
            throw Stop.refused("Steward will park the event for the " + subject.label() + ".\n" + SAME_VERSION);
        }
        if (goal.state() == Goal.State.OVERTAKEN || subject.losesTie(request)) {
            throw goal.overtaken();
        }
    }

    /**
     * Reads on until no goal is pending or one cannot be reached, or the time is up. {@code progress} gets each report that
     * reads differently.
     */
    public Goal.State await(List<Goal> goals, Duration limit, Consumer<Report> progress) {
        long start = System.nanoTime();
        var shown = new HashMap<Subject, String>();
        while (true) {
            if (outcome(goals) != Goal.State.PENDING) {
                // Topics are read in no order, and this brings in every event that the reports reflect.
                catchUp();
            }
            refuseIfParked();
            for (Goal goal : goals) {
                goal.report().ifPresent(report -> {
                    String line = ReportLine.of(report);
                    if (!line.equals(shown.put(goal.subject(), line))) {
                        progress.accept(report);
                    }
                });
            }
            Goal.State outcome = outcome(goals);
            if (outcome != Goal.State.PENDING
                    || Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0) {
                return outcome;
            }
            read();
        }
    }

    /** Of two events with one type and version, a report does not say which it reflects. The other's dead letter does. */
    public Goal.State stateOf(Goal goal) {
        Goal.State state = goal.state();
        return state != Goal.State.OVERTAKEN
                        && goal.subject().hasRivalOf(goal.request())
                        && sent.containsValue(goal.request())
                ? Goal.State.PENDING
                : state;
    }

    private Goal.State outcome(List<Goal> goals) {
        Set<Goal.State> states = goals.stream().map(this::stateOf).collect(toSet());
        return Stream.of(Goal.State.OVERTAKEN, Goal.State.FAILED, Goal.State.PENDING)
                .filter(states::contains)
                .findFirst()
                .orElse(Goal.State.REACHED);
    }

    @Override
    public void close() {
        tail.close();
    }
}
