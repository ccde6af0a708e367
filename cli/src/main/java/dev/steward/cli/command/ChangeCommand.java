package dev.steward.cli.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.steward.cli.Stop;
import dev.steward.cli.change.Change;
import dev.steward.cli.change.Goal;
import dev.steward.cli.change.Session;
import dev.steward.cli.state.Subject;
import dev.steward.cli.view.Explanation;
import dev.steward.cli.view.Tables;
import dev.steward.cli.view.Terminal;
import dev.steward.events.report.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Works out changes, sends their events, and may wait for the outcome. */
abstract class ChangeCommand implements Runnable {
    record Line(String subject, String action, List<Typed> events) {}

    record Result(List<Line> changes, boolean dryRun, Goal.@Nullable State outcome, List<Report> reports) {}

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
    Duration limit;

    /** Checks what it can without Kafka. */
    abstract Function<Session, List<Change>> prepare();

    /** Called before something is really sent. */
    void confirm(Session session, Change change) {}

    @Override
    public final void run() {
        Function<Session, List<Change>> plan = prepare();
        Terminal terminal = output.terminal();
        try (Session session = kafka.open(Session.EVERYTHING)) {
            List<Change> changes = plan.apply(session);
            if (!dryRun) {
                changes.stream()
                        .filter(change -> !change.events().isEmpty())
                        .forEach(change -> confirm(session, change));
                session.send(changes.stream()
                        .flatMap(change -> change.events().stream())
                        .toList());
            }
            changes.forEach(
                    change -> terminal.say(change.subject() + ": " + change.action() + (dryRun ? " (dry run)" : "")));
            List<Goal> goals = dryRun || (!waits && limit == null)
                    ? List.of()
                    : changes.stream()
                            .flatMap(change -> change.goals().stream())
                            .toList();
            if (goals.isEmpty() && !dryRun) {
                changes.stream()
                        .filter(change -> !change.events().isEmpty())
                        .flatMap(change -> change.goals().stream())
                        .forEach(session::refuseIfLost);
            }
            Goal.State outcome = goals.isEmpty()
                    ? null
                    : session.await(
                            goals,
                            requireNonNullElse(limit, Duration.ofMinutes(10)),
                            report -> terminal.say(Tables.line(report, session.world())));
            terminal.emit(
                    new Result(
                            changes.stream()
                                    .map(change -> new Line(
                                            change.subject(),
                                            change.action(),
                                            change.events().stream()
                                                    .map(Typed::of)
                                                    .toList()))
                                    .toList(),
                            dryRun,
                            outcome,
                            goals.stream()
                                    .flatMap(goal -> goal.report().stream())
                                    .distinct()
                                    .toList()),
                    false);
            if (outcome != null) {
                conclude(outcome, goals, session, terminal);
            }
        }
    }

    private static void conclude(Goal.State outcome, List<Goal> goals, Session session, Terminal terminal) {
        if (outcome == Goal.State.REACHED) {
            terminal.say("Done.");
            return;
        }
        List<Goal> unreached =
                goals.stream().filter(goal -> session.stateOf(goal) == outcome).toList();
        if (outcome == Goal.State.OVERTAKEN) {
            throw new Stop(
                    Stop.FAILED,
                    unreached.stream()
                            .map(goal -> String.valueOf(goal.overtaken().getMessage()))
                            .collect(joining("\n")));
        }
        List<Subject> behind = unreached.stream().map(Goal::subject).distinct().toList();
        terminal.say("");
        terminal.show(Explanation.of(behind.getFirst()), Instant.now());
        String which = behind.getFirst().label() + (behind.size() > 1 ? " and " + (behind.size() - 1) + " more" : "");
        throw outcome == Goal.State.FAILED
                ? new Stop(Stop.FAILED, "Stopped waiting for the " + which + ", which will not get there without you.")
                : new Stop(Stop.TIMED_OUT, "Timed out waiting for the " + which + ". Steward keeps trying.");
    }
}
