package dev.steward.client.readmodel;

import static java.util.Comparator.comparing;

import dev.steward.client.DeadLetter;
import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.events.InvalidEventException;
import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;

/** Holds the models, applications, external controllers and dead letters that have been read. It is not thread-safe. */
public final class ReadModel {
    private static final int MAX_DEAD_LETTERS = 1000;
    private static final int MAX_DEAD_LETTER_BYTES = 64 << 20;

    private final int timelineLength;
    private final Map<ModelUuid, ModelProjection> models = new LinkedHashMap<>();
    private final Map<ControllerUuid, JujuControllerProjection> controllers = new LinkedHashMap<>();
    private final Queue<DeadLetter> deadLetters =
            new PriorityQueue<>(comparing(letter -> letter.received().time()));
    private final DeadLetterIndex parked = new DeadLetterIndex();
    private long deadLetterBytes;
    private long deadLetterCount;

    /** Creates an empty read model, in which each subject keeps this many of its newest events and reports. */
    public ReadModel(int timelineLength) {
        this.timelineLength = timelineLength;
    }

    /** Adds the record and returns its message. Returns nothing for a dead letter or a record that is not valid. */
    public Optional<Message> add(ReceivedKafkaRecord received) {
        if (received.topic() == Topic.DEAD_LETTERS) {
            keep(new DeadLetter(received));
            return Optional.empty();
        }
        try {
            Message message = received.message();
            add(new TimestampedEventPayload(received.time(), message, received.position()));
            return Optional.of(message);
        } catch (InvalidEventException _) {
            return Optional.empty();
        }
    }

    public void add(TimestampedEventPayload timed) {
        subjectOf(timed.message()).add(timed, timelineLength);
    }

    public EventAndReportProjection subjectOf(Message message) {
        return switch (message) {
            case ApplicationEvent event -> model(event.modelUuid()).application(event.name());
            case ApplicationStatus report -> model(report.modelUuid()).application(report.name());
            case ExternalControllerEvent _, ExternalControllerStatus _ -> controller(new ControllerUuid(message.key()));
            case MigrationReported answer -> model(answer.modelUuid());
            default -> model(new ModelUuid(message.key()));
        };
    }

    /** Returns the model with this UUID, and adds an empty one if it is unknown. */
    public ModelProjection model(ModelUuid uuid) {
        return models.computeIfAbsent(uuid, _ -> new ModelProjection(uuid, this));
    }

    public JujuControllerProjection controller(ControllerUuid uuid) {
        return controllers.computeIfAbsent(uuid, _ -> new JujuControllerProjection(uuid, parked));
    }

    public List<ModelProjection> models() {
        return models.values().stream().sorted(comparing(ModelProjection::name)).toList();
    }

    public List<JujuControllerProjection> controllers() {
        return controllers.values().stream()
                .sorted(comparing(JujuControllerProjection::name))
                .toList();
    }

    /** Returns up to a thousand of the newest dead letters, newest first. */
    public List<DeadLetter> deadLetters() {
        return deadLetters.stream()
                .sorted(comparing((DeadLetter letter) -> letter.received().time())
                        .reversed())
                .toList();
    }

    public long deadLetterCount() {
        return deadLetterCount;
    }

    public DeadLetterIndex parked() {
        return parked;
    }

    private void keep(DeadLetter letter) {
        parked.add(letter);
        deadLetters.add(letter);
        deadLetterCount++;
        deadLetterBytes += letter.received().record().serializedValueSize();
        while (deadLetters.size() > MAX_DEAD_LETTERS || deadLetterBytes > MAX_DEAD_LETTER_BYTES) {
            deadLetterBytes -= deadLetters.remove().received().record().serializedValueSize();
        }
    }
}
