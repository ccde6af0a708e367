package dev.steward.cli.command;

import static java.util.Comparator.comparing;

import dev.steward.cli.change.Session;
import dev.steward.cli.kafka.Tail;
import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.Moment;
import dev.steward.cli.state.Subject;
import dev.steward.cli.view.Tables;
import dev.steward.events.Topic;
import dev.steward.events.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "history",
        description =
                "Lists the events and reports of a model with its applications, or of one application, in order. Kafka keeps every report for 7 days, and then only the newest.",
        footer = {"", "Examples:", "  steward history shop", "  steward history shop/db -o yaml"})
public final class HistoryCommand implements Runnable {
    private static final Set<Topic.Kind> READ = Set.of(Topic.Kind.INPUT, Topic.Kind.REPORT);

    @Parameters(paramLabel = "MODEL[/APPLICATION]")
    String name = "";

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputOption output = new OutputOption();

    /** The first reading finds out whom the name means, so that the second need keep no one else's records. */
    @Override
    public void run() {
        try (Session session = kafka.open(READ);
                Tail again = Tail.open(kafka.connection(), READ)) {
            Subject wanted = session.lookup().modelOrApplication(name);
            var moments = new ArrayList<Moment>();
            again.catchUp(delivery -> session.world().note(delivery).ifPresent(message -> {
                Subject subject = session.world().subjectOf(message);
                if (subject.equals(wanted)
                        || (subject instanceof KnownApplication application
                                && application.model().equals(wanted))) {
                    moments.add(new Moment(delivery.time(), message));
                }
            }));
            moments.sort(comparing(Moment::time).thenComparing(moment -> moment.message() instanceof Report));
            output.terminal().show(List.of(Tables.timeline(moments, session.world())));
            output.terminal().emit(moments.stream().map(Typed::at).toList(), false);
        }
    }
}
