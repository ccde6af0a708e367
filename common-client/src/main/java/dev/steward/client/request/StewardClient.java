package dev.steward.client.request;

import static java.util.Objects.requireNonNull;

import dev.steward.client.ChangeRequestRefusedException;
import dev.steward.client.DeadLetter;
import dev.steward.client.EventSender;
import dev.steward.client.KafkaConnection;
import dev.steward.client.KafkaRecordPosition;
import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.client.TopicReader;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.TimestampedEventPayload;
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

/** Sends events to one installation, keeps a read model of it, and waits for results. It is not thread-safe. */
public final class StewardClient implements AutoCloseable {
    public static final Set<Topic.Kind> EVERYTHING =
            Set.of(Topic.Kind.INPUT, Topic.Kind.REPORT, Topic.Kind.DEAD_LETTER);
    private static final String SAME_VERSION =
            "Someone else took the same version at the same moment. Run the command again if you still want it.";
    private static final Duration POLL_TIMEOUT = Duration.ofMillis(100);

    private final KafkaConnection connection;
    private final TopicReader reader;
    private final ReadModel readModel = new ReadModel(0);
    private final Map<KafkaRecordPosition, Event> sent = new HashMap<>();
    private final Set<KafkaRecordPosition> unread = new HashSet<>();
    private final Map<Event, DeadLetter> parked = new LinkedHashMap<>();

    public StewardClient(KafkaConnection connection, Set<Topic.Kind> kinds) {
        this.connection = connection;
        this.reader = TopicReader.open(connection, kinds);
    }

    public ReadModel readModel() {
        return readModel;
    }

    public NameLookup lookup() {
        return new NameLookup(readModel);
    }

    /** Reads all that Kafka has now. */
    public void catchUp() {
        while (!reader.caughtUp()) {
            read();
        }
    }

    /** Waits briefly for new records, adds them to the read model, and returns their messages. */
    public List<Message> read() {
        var messages = new ArrayList<Message>();
        for (ReceivedKafkaRecord received : reader.poll(POLL_TIMEOUT)) {
            unread.remove(received.position());
            if (received.topic() == Topic.DEAD_LETTERS) {
                var letter = new DeadLetter(received);
                Optional.ofNullable(sent.get(letter.origin())).ifPresent(event -> parked.put(event, letter));
            }
            readModel.add(received).ifPresent(messages::add);
        }
        return messages;
    }

    /**
     * Sends the events and reads them back. Refuses if a topic is missing, because a broker might create it with
     * settings under which events expire.
     */
    public void send(List<Event> events) {
        for (Event event : events) {
            Topic topic = MessageType.of(event).topic();
            if (!reader.hasFound(topic)) {
                throw new ChangeRequestRefusedException(connection + " has no topic " + connection.name(topic)
                        + ". Has Steward been started there, with this prefix?");
            }
        }
        if (events.isEmpty()) {
            return;
        }
        try (EventSender sender = EventSender.open(connection)) {
            List<KafkaRecordPosition> positions = sender.sendAll(events);
            IntStream.range(0, positions.size()).forEach(i -> sent.put(positions.get(i), events.get(i)));
            unread.addAll(positions);
        }
        // Reading the events back orders them after what others have sent meanwhile. An open transaction may hide them.
        catchUp();
        unread.forEach(position ->
                readModel.add(new TimestampedEventPayload(Instant.now(), requireNonNull(sent.get(position)))));
        unread.clear();
    }

    /** Throws {@link ChangeRequestRefusedException} if a service has parked an event that this client sent. */
    public void throwIfParked() {
        parked.forEach((event, letter) -> {
            throw new ChangeRequestRefusedException("Steward parked the event for the "
                    + readModel.subjectOf(event).label()
                    + " as dead letter " + letter.id() + ", so it has no effect: " + letter.cause()
                    + (readModel.subjectOf(event).hasVersionConflict(event) ? "\n" + SAME_VERSION : ""));
        });
    }

    /** Throws {@link ChangeRequestException} if it is already clear, without waiting, that the event will not take effect. */
    public void refuseIfLost(WaitCondition condition) {
        throwIfParked();
        Event request = condition.request();
        EventAndReportProjection subject = condition.subject();
        if (subject.hasVersionConflict(request)
                && subject.latest(request.getClass()).filter(request::equals).isEmpty()) {
            throw new ChangeRequestRefusedException(
                    "Steward will park the event for the " + subject.label() + ".\n" + SAME_VERSION);
        }
        if (condition.state() == WaitCondition.State.OVERTAKEN || subject.losesTie(request)) {
            throw condition.overtaken();
        }
    }

    /**
     * Reads until all conditions are met, one cannot be met, or the time is up. Passes each new report about their
     * subjects to {@code progress}.
     */
    public WaitCondition.State await(List<WaitCondition> conditions, Duration timeout, Consumer<Report> progress) {
        long start = System.nanoTime();
        var lastReports = new HashMap<EventAndReportProjection, Report>();
        while (true) {
            if (outcome(conditions) != WaitCondition.State.PENDING) {
                // Kafka does not order records across topics, so an event that a report has observed may be unread.
                catchUp();
            }
            throwIfParked();
            for (WaitCondition condition : conditions) {
                condition.reports().forEach(report -> {
                    if (!report.equals(lastReports.put(readModel.subjectOf(report), report))) {
                        progress.accept(report);
                    }
                });
            }
            WaitCondition.State outcome = outcome(conditions);
            if (outcome != WaitCondition.State.PENDING
                    || Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
                return outcome;
            }
            read();
        }
    }

    /**
     * Returns the condition's state. If two events have the same type and version, a report does not say which one it
     * observed, so the state is pending until the other's dead letter arrives.
     */
    public WaitCondition.State stateOf(WaitCondition condition) {
        WaitCondition.State state = condition.state();
        return state != WaitCondition.State.OVERTAKEN
                        && condition.subject().hasVersionConflict(condition.request())
                        && sent.containsValue(condition.request())
                ? WaitCondition.State.PENDING
                : state;
    }

    private WaitCondition.State outcome(List<WaitCondition> conditions) {
        return WaitCondition.State.ofAll(conditions.stream().map(this::stateOf));
    }

    @Override
    public void close() {
        reader.close();
    }
}
