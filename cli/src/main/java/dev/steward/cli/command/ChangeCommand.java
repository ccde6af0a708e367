package dev.steward.cli.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.cli.Stop;
import dev.steward.cli.change.Change;
import dev.steward.cli.change.Goal;
import dev.steward.cli.change.Session;
import dev.steward.cli.state.SubjectProjection;
import dev.steward.cli.view.ProgressFilter;
import dev.steward.cli.view.StatusExplanation;
import dev.steward.cli.view.StatusTables;
import dev.steward.cli.view.TerminalPrinter;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The base of the commands that build change requests, send them, and optionally wait for the result. */
abstract class ChangeCommand implements Runnable {
    record ChangeOutput(String subject, String action, List<TypedMessage> events) {}

    record CommandOutput(
            List<ChangeOutput> changes, boolean dryRun, Goal.@Nullable State outcome, List<Report> reports) {}

    @Mixin
    KafkaOptions kafka = new KafkaOptions();

    @Mixin
    OutputOption output = new OutputOption();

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
    abstract Function<Session, List<Change>> prepare();

    /** Lets a subclass ask for confirmation before the request is sent. A dry run does not call it. */
    void confirm(Session client, Change change) {}

    @Override
    public final void run() {
        Function<Session, List<Change>> plan = prepare();
        TerminalPrinter terminal = output.terminal();
        try (Session client = kafka.open(Session.EVERYTHING)) {
            List<Change> changes = plan.apply(client);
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
            List<Goal> conditions = dryRun || (!waits && waitTimeout == null)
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
            Goal.State outcome = conditions.isEmpty()
                    ? null
                    : client.await(
                            conditions,
                            requireNonNullElse(waitTimeout, Duration.ofMinutes(10)),
                            new ProgressFilter(
                                    report -> terminal.printText(StatusTables.line(report, client.readModel()))));
            terminal.printData(
                    new CommandOutput(
                            changes.stream()
                                    .map(change -> new ChangeOutput(
                                            change.subject(),
                                            change.action(),
                                            change.events().stream()
                                                    .map(TypedMessage::of)
                                                    .toList()))
                                    .toList(),
                            dryRun,
                            outcome,
                            conditions.stream()
                                    .flatMap(condition -> condition.report().stream())
                                    .distinct()
                                    .toList()),
                    false);
            if (outcome != null) {
                conclude(outcome, conditions, client, terminal);
            }
        }
    }

    private static void conclude(Goal.State outcome, List<Goal> conditions, Session client, TerminalPrinter terminal) {
        if (outcome == Goal.State.REACHED) {
            terminal.printText("Done.");
            return;
        }
        List<Goal> unreached = conditions.stream()
                .filter(condition -> client.stateOf(condition) == outcome)
                .toList();
        if (outcome == Goal.State.OVERTAKEN) {
            throw new Stop(
                    Stop.FAILED,
                    unreached.stream()
                            .map(condition ->
                                    String.valueOf(condition.overtaken().getMessage()))
                            .collect(joining("\n")));
        }
        List<SubjectProjection> subjects =
                unreached.stream().map(Goal::subject).distinct().toList();
        terminal.printText("");
        terminal.show(StatusExplanation.of(subjects.getFirst()), Instant.now());
        String which =
                subjects.getFirst().label() + (subjects.size() > 1 ? " and " + (subjects.size() - 1) + " more" : "");
        throw outcome == Goal.State.FAILED
                ? new Stop(Stop.FAILED, "Stopped waiting for the " + which + ", which will not get there without you.")
                : new Stop(Stop.TIMED_OUT, "Timed out waiting for the " + which + ". Steward keeps trying.");
    }
}
