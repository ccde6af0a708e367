package dev.steward.cli.command;

import dev.steward.cli.view.StatusTableBuilder;
import dev.steward.client.InvalidKafkaRecord;
import dev.steward.client.TopicReader;
import dev.steward.client.readmodel.EventHistory;
import dev.steward.client.readmodel.ReadModel;
import dev.steward.client.readmodel.SupersedingEvent;
import dev.steward.client.readmodel.TimestampedEventPayload;
import dev.steward.client.request.StewardClient;
import dev.steward.events.Message;
import dev.steward.events.Topic;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description =
                "Lists the events and reports of a model with its applications, or of one application, in order, and marks the events that were overtaken or parked. Kafka keeps every report for 7 days, and then only the newest.",
        footer = {"", "Examples:", "  steward history shop", "  steward history shop/db -o yaml"})
public final class EventHistoryCommand implements Runnable {
    private static final Set<Topic.Kind> TOPIC_KINDS = Set.of(Topic.Kind.INPUT, Topic.Kind.REPORT);

    /** One entry of the JSON or YAML output. A record that is not valid has no data. */
    record EntryOutput(
            String type,
            Instant time,
            @Nullable Message data,
            @Nullable Overtaken overtaken,
            EventHistory.@Nullable Parking parked) {
        static EntryOutput of(EventHistory.Entry entry) {
            SupersedingEvent overtakenBy = entry.overtaken();
            return new EntryOutput(
                    entry.type(),
                    entry.time(),
                    entry.message(),
                    overtakenBy == null
                            ? null
                            : new Overtaken(overtakenBy.winner().version(), overtakenBy.wholly()),
                    entry.parked());
        }
    }

    record Overtaken(long by, boolean wholly) {}

    @Parameters(paramLabel = "MODEL[/APPLICATION]")
    String name = "";

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputFormatOption output = new OutputFormatOption();

    /**
     * Reads the topics twice. The first pass resolves the name, so the second keeps only the records of that subject.
     */
    @Override
    public void run() {
        try (StewardClient client = kafka.open(StewardClient.EVERYTHING);
                TopicReader secondPass = TopicReader.open(kafka.connection(), TOPIC_KINDS)) {
            ReadModel readModel = client.readModel();
            String wanted = client.lookup().modelOrApplication(name).key();
            var messages = new ArrayList<TimestampedEventPayload>();
            var invalid = new ArrayList<InvalidKafkaRecord>();
            secondPass.catchUp(received -> {
                Message message = readModel.add(received).orElse(null);
                if (message == null && received.topic().kind() == Topic.Kind.INPUT) {
                    InvalidKafkaRecord.of(received)
                            .filter(record -> isPartOf(wanted, record.subject()))
                            .ifPresent(invalid::add);
                } else if (message != null
                        && isPartOf(wanted, readModel.subjectOf(message).key())) {
                    messages.add(new TimestampedEventPayload(received.time(), message, received.position()));
                }
            });
            List<EventHistory.Entry> entries = EventHistory.of(messages, invalid, readModel, Instant.now());
            output.terminal().show(List.of(StatusTableBuilder.timeline(entries, readModel)));
            output.terminal().printData(entries.stream().map(EntryOutput::of).toList(), false);
        }
    }

    /** An application's key begins with its model's. */
    private static boolean isPartOf(String wanted, String key) {
        return key.equals(wanted) || key.startsWith(wanted + "/");
    }
}
