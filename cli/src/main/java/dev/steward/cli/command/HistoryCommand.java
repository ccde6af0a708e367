package dev.steward.cli.command;

import dev.steward.cli.change.Session;
import dev.steward.cli.kafka.InvalidRecord;
import dev.steward.cli.state.History;
import dev.steward.cli.state.Moment;
import dev.steward.cli.state.Overtaking;
import dev.steward.cli.state.World;
import dev.steward.cli.view.Tables;
import dev.steward.client.TopicReader;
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
public final class HistoryCommand implements Runnable {
    private static final Set<Topic.Kind> READ = Set.of(Topic.Kind.INPUT, Topic.Kind.REPORT);

    /** An entry for programs. A record that is not valid has no data. */
    record Line(
            String type,
            Instant time,
            @Nullable Message data,
            @Nullable Overtaken overtaken,
            History.@Nullable Parking parked) {
        static Line of(History.Entry entry) {
            Overtaking overtaking = entry.overtaken();
            return new Line(
                    entry.type(),
                    entry.time(),
                    entry.message(),
                    overtaking == null ? null : new Overtaken(overtaking.by().version(), overtaking.wholly()),
                    entry.parked());
        }
    }

    record Overtaken(long by, boolean wholly) {}

    @Parameters(paramLabel = "MODEL[/APPLICATION]")
    String name = "";

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputOption output = new OutputOption();

    /** The first reading finds out whom the name means, so that the second need keep no one else's records. */
    @Override
    public void run() {
        try (Session session = kafka.open(Session.EVERYTHING);
                TopicReader again = TopicReader.open(kafka.connection(), READ)) {
            World world = session.world();
            String wanted = session.lookup().modelOrApplication(name).key();
            var moments = new ArrayList<Moment>();
            var invalid = new ArrayList<InvalidRecord>();
            again.catchUp(delivery -> {
                Message message = world.note(delivery).orElse(null);
                if (message == null && delivery.topic().kind() == Topic.Kind.INPUT) {
                    InvalidRecord.of(delivery)
                            .filter(record -> isPartOf(wanted, record.subject()))
                            .ifPresent(invalid::add);
                } else if (message != null
                        && isPartOf(wanted, world.subjectOf(message).key())) {
                    moments.add(new Moment(delivery.time(), message, delivery.place()));
                }
            });
            List<History.Entry> entries = History.of(moments, invalid, world, Instant.now());
            output.terminal().show(List.of(Tables.timeline(entries, world)));
            output.terminal().emit(entries.stream().map(Line::of).toList(), false);
        }
    }

    /** An application's key begins with its model's. */
    private static boolean isPartOf(String wanted, String key) {
        return key.equals(wanted) || key.startsWith(wanted + "/");
    }
}
