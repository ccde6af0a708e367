package dev.steward.cli.state;

import static java.util.Comparator.comparing;

import dev.steward.cli.kafka.DeadLetter;
import dev.steward.client.ReceivedRecord;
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

/** All subjects and dead letters that have been read. For one thread at a time. */
public final class World {
    private static final int LETTERS_KEPT = 1000;
    private static final int LETTER_BYTES_KEPT = 64 << 20;

    private final int timelineLength;
    private final Map<ModelUuid, KnownModel> models = new LinkedHashMap<>();
    private final Map<ControllerUuid, KnownController> controllers = new LinkedHashMap<>();
    private final Queue<DeadLetter> letters =
            new PriorityQueue<>(comparing(letter -> letter.delivery().time()));
    private final ParkedRecords parked = new ParkedRecords();
    private long letterBytes;
    private long letterCount;

    /** Each subject keeps this many of its newest events and reports. */
    public World(int timelineLength) {
        this.timelineLength = timelineLength;
    }

    /** Returns the record's message. One that is not valid is a service's to park, and is passed over. */
    public Optional<Message> note(ReceivedRecord delivery) {
        if (delivery.topic() == Topic.DEAD_LETTERS) {
            keep(new DeadLetter(delivery));
            return Optional.empty();
        }
        try {
            Message message = delivery.message();
            note(new Moment(delivery.time(), message, delivery.place()));
            return Optional.of(message);
        } catch (InvalidEventException _) {
            return Optional.empty();
        }
    }

    public void note(Moment moment) {
        subjectOf(moment.message()).note(moment, timelineLength);
    }

    public Subject subjectOf(Message message) {
        return switch (message) {
            case ApplicationEvent event -> model(event.modelUuid()).application(event.name());
            case ApplicationStatus report -> model(report.modelUuid()).application(report.name());
            case ExternalControllerEvent _, ExternalControllerStatus _ -> controller(new ControllerUuid(message.key()));
            case MigrationReported answer -> model(answer.modelUuid());
            default -> model(new ModelUuid(message.key()));
        };
    }

    /** Known from now on, even if nothing has been said about it. */
    public KnownModel model(ModelUuid uuid) {
        return models.computeIfAbsent(uuid, _ -> new KnownModel(uuid, parked));
    }

    public KnownController controller(ControllerUuid uuid) {
        return controllers.computeIfAbsent(uuid, _ -> new KnownController(uuid, parked));
    }

    public List<KnownModel> models() {
        return models.values().stream().sorted(comparing(KnownModel::name)).toList();
    }

    public List<KnownController> controllers() {
        return controllers.values().stream()
                .sorted(comparing(KnownController::name))
                .toList();
    }

    /** The newest thousand or so, newest first. */
    public List<DeadLetter> letters() {
        return letters.stream()
                .sorted(comparing((DeadLetter letter) -> letter.delivery().time())
                        .reversed())
                .toList();
    }

    public long letterCount() {
        return letterCount;
    }

    public ParkedRecords parked() {
        return parked;
    }

    private void keep(DeadLetter letter) {
        parked.add(letter);
        letters.add(letter);
        letterCount++;
        letterBytes += letter.delivery().record().serializedValueSize();
        while (letters.size() > LETTERS_KEPT || letterBytes > LETTER_BYTES_KEPT) {
            letterBytes -= letters.remove().delivery().record().serializedValueSize();
        }
    }
}
