package dev.steward.cli;

import dev.steward.cli.kafka.ReportFeed;
import dev.steward.cli.kafka.ReportLine;
import dev.steward.events.Text;
import dev.steward.events.Topic;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "status",
        description = "Prints the latest report of each model, application, migration and controller.")
final class StatusCommand implements Callable<Integer> {
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Duration POLL = Duration.ofMillis(100);

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "Only this model, by name or UUID.")
    @Nullable
    String model;

    @Option(
            names = "--bootstrap",
            paramLabel = "HOST:PORT",
            defaultValue = "${env:STEWARD_KAFKA_BOOTSTRAP}",
            description = "Kafka's address. Default: STEWARD_KAFKA_BOOTSTRAP.")
    @Nullable
    String bootstrap;

    @Option(names = "--prefix", paramLabel = "PREFIX", description = "The topics' prefix. Default: ${DEFAULT-VALUE}.")
    String prefix = Topic.DEFAULT_PREFIX;

    @Override
    public Integer call() {
        if (bootstrap == null || bootstrap.isBlank()) {
            throw new ParameterException(
                    spec.commandLine(), "Give Kafka's address with --bootstrap or STEWARD_KAFKA_BOOTSTRAP.");
        }
        LatestReports latest = read(bootstrap);
        List<Report> reports = model == null ? latest.all() : latest.ofModel(model);
        reports.forEach(report -> spec.commandLine().getOut().println(ReportLine.of(report)));
        if (reports.isEmpty()) {
            String subject = model == null ? "" : " about the model " + Text.quoted(model);
            Client.print(
                    spec.commandLine().getErr(),
                    "No reports" + subject + " under the prefix " + Text.quoted(prefix) + ".");
        }
        return reports.isEmpty() && model != null ? 1 : 0;
    }

    private LatestReports read(String servers) {
        var latest = new LatestReports();
        try (ReportFeed feed = ReportFeed.open(servers, prefix, PATIENCE)) {
            while (!feed.caughtUp()) {
                feed.poll(POLL).forEach(entry -> latest.add(entry.report()));
            }
            feed.unreadable().forEach(fault -> Client.print(spec.commandLine().getErr(), "Skipped " + fault));
        }
        return latest;
    }
}
