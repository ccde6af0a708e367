package dev.steward.cli.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.cli.CliException;
import dev.steward.cli.view.DuplicateStatusLineFilter;
import dev.steward.cli.view.ModelLifecycleAdvice;
import dev.steward.cli.view.StatusExplanation;
import dev.steward.cli.view.StatusTableBuilder;
import dev.steward.cli.view.TerminalPrinter;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.request.ChangeRequest;
import dev.steward.client.request.StewardClient;
import dev.steward.client.request.WaitCondition;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The base of the commands that build change requests, send them, and optionally wait for the result. */
abstract class EventSendingCommandBase implements Runnable {
    record ChangeOutput(String subject, String action, List<MessageWithEventType> events) {}

    record CommandOutput(
            List<ChangeOutput> changes, boolean dryRun, WaitCondition.@Nullable State outcome, List<Report> reports) {}

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputFormatOption output = new OutputFormatOption();

    @Option(names = "--dry-run", order = 70, description = "Show what would be sent, and send nothing.")
    boolean dryRun;

    @Option(names = "--wait", order = 71, description = "Show the progress, and end with the outcome.")
    boolean waits;

    @Option(
            names = "--wait-timeout",
            paramLabel = "TIME",
            order = 72,
            description = "Wait, for this long at most. Default: 10m.")
    @Nullable
    Duration waitTimeout;

    /** Checks the arguments without Kafka, and returns the function that builds the requests. */
    abstract Function<StewardClient, List<ChangeRequest>> prepare();

    /** Lets a subclass ask for confirmation before the request is sent. A dry run does not call it. */
    void confirm(StewardClient client, ChangeRequest change) {}

    /** Lets a subclass end a wait with a refusal of its own. */
    void checkOutcome(EventAndReportProjection subject) {}

    @Override
    public final void run() {
        Function<StewardClient, List<ChangeRequest>> plan = prepare();
        TerminalPrinter terminal = output.terminal();
        try (StewardClient client = kafka.open(StewardClient.EVERYTHING)) {
            List<ChangeRequest> changes = plan.apply(client);
            if (!dryRun) {
                changes.stream()
                        .filter(change -> !change.events().isEmpty())
                        .forEach(change -> confirm(client, change));
                client.send(changes.stream()
                        .flatMap(change -> change.events().stream())
                        .toList());
            }
            changes.forEach(change ->
                    terminal.printText(change.subject() + ": " + change.action() + (dryRun ? " (dry run)" : "")));
            List<WaitCondition> conditions = dryRun || (!waits && waitTimeout == null)
                    ? List.of()
                    : changes.stream()
                            .flatMap(change -> change.conditions().stream())
                            .toList();
            if (conditions.isEmpty() && !dryRun) {
                changes.stream()
                        .filter(change -> !change.events().isEmpty())
                        .flatMap(change -> change.conditions().stream())
                        .forEach(client::refuseIfLost);
            }
            WaitCondition.State outcome = conditions.isEmpty()
                    ? null
                    : client.await(
                            conditions,
                            requireNonNullElse(waitTimeout, Duration.ofMinutes(10)),
                            new DuplicateStatusLineFilter(
                                    report -> terminal.printText(StatusTableBuilder.line(report, client.readModel()))));
            terminal.printData(
                    new CommandOutput(
                            changes.stream()
                                    .map(change -> new ChangeOutput(
                                            change.subject(),
                                            change.action(),
                                            change.events().stream()
                                                    .map(MessageWithEventType::of)
                                                    .toList()))
                                    .toList(),
                            dryRun,
                            outcome,
                            conditions.stream()
                                    .flatMap(WaitCondition::reports)
                                    .distinct()
                                    .toList()),
                    false);
            if (outcome != null) {
                conditions.forEach(condition -> checkOutcome(condition.subject()));
                conclude(outcome, conditions, client, terminal);
            }
        }
    }

    private static void conclude(
            WaitCondition.State outcome,
            List<WaitCondition> conditions,
            StewardClient client,
            TerminalPrinter terminal) {
        if (outcome == WaitCondition.State.REACHED || outcome == WaitCondition.State.STORED) {
            conditions.stream()
                    .flatMap(condition -> condition.subject().enclosingModel().stream())
                    .distinct()
                    .flatMap(model -> ModelLifecycleAdvice.onHold(model, Instant.now()).stream())
                    .forEach(terminal::printText);
            terminal.printText(outcome == WaitCondition.State.REACHED ? "Done." : "Stored, but not applied yet.");
            return;
        }
        List<WaitCondition> unreached = conditions.stream()
                .filter(condition -> client.stateOf(condition) == outcome)
                .toList();
        if (outcome == WaitCondition.State.OVERTAKEN) {
            throw new CliException(
                    CliException.FAILED,
                    unreached.stream()
                            .map(condition ->
                                    String.valueOf(condition.overtaken().getMessage()))
                            .collect(joining("\n")));
        }
        List<EventAndReportProjection> subjects =
                unreached.stream().map(WaitCondition::subject).distinct().toList();
        terminal.printText("");
        terminal.show(StatusExplanation.of(subjects.getFirst()), Instant.now());
        String which =
                subjects.getFirst().label() + (subjects.size() > 1 ? " and " + (subjects.size() - 1) + " more" : "");
        throw outcome == WaitCondition.State.FAILED
                ? new CliException(
                        CliException.FAILED,
                        "Stopped waiting for the " + which + ", which will not get there without you.")
                : new CliException(
                        CliException.TIMED_OUT, "Timed out waiting for the " + which + ". Steward keeps trying.");
    }
}
