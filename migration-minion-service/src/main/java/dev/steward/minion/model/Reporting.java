package dev.steward.minion.model;

import dev.steward.events.StateMessage;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.MigrationStatus.Failure;
import dev.steward.events.report.MigrationStatus.Outcome;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Phase;
import dev.steward.events.version.VersionRules;
import dev.steward.minion.model.Decision.Next;
import dev.steward.minion.model.Decision.Tell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ends a round with what the minion tells the sender and the other services. */
record Reporting(
        Model model, Migration migration, Progress progress, Map<AgentTag, Answer> heard, List<String> silentPeers) {
    // These keep a report well within what a topic takes. Its message has the full counts.
    private static final int LISTED_AWAITED = 1000;
    private static final int LISTED_FAILED = 50;

    Tell pending(String reason, String message, Next next) {
        return tell(progress, List.of(status(Outcome.PENDING, reason, message, silentPeers, List.of())), next);
    }

    Tell failed(String reason, String message) {
        return tell(progress, List.of(status(Outcome.FAILED, reason, message, List.of(), List.of())), Next.NEVER);
    }

    Tell nothingAsked() {
        return tell(progress, List.of(status(Outcome.SUCCEEDED, null, "", List.of(), List.of())), Next.NEVER);
    }

    /**
     * Stores the roll, and reports its new answers and the sum of all.
     *
     * @param next applies while answers are missing, as does {@code why}
     */
    Tell answered(Roll roll, Next next, String why) {
        Phase asked = migration.asked().orElseThrow();
        Set<AgentTag> known =
                progress.rolls().getOrDefault(asked, Roll.EMPTY).answers().keySet();
        var reports = new ArrayList<StateMessage>();
        new TreeMap<>(roll.answers()).forEach((agent, answer) -> {
            if (!known.contains(agent) && !heard.containsKey(agent)) {
                reports.add(new MigrationReported(
                        0,
                        observed(),
                        uuid(),
                        migration.latest().migrationId(),
                        asked,
                        agent,
                        answer.failure() == null,
                        answer.failure(),
                        answer.message()));
            }
        });
        reports.add(sum(roll, why));
        return tell(progress.with(asked, roll), reports, roll.unanswered().isEmpty() ? Next.NEVER : next);
    }

    private MigrationStatus sum(Roll roll, String why) {
        Set<AgentTag> own = Set.copyOf(roll.agents());
        var all = new TreeSet<>(own);
        all.addAll(migration.standing().agents());
        var awaited = new ArrayList<String>();
        var failures = new ArrayList<Failure>();
        for (AgentTag agent : all) {
            Answer answer = (own.contains(agent) ? roll.answers() : heard).get(agent);
            if (answer == null) {
                awaited.add(agent.value());
            } else if (answer.failure() != null) {
                failures.add(new Failure(agent, answer.message()));
            }
        }
        if (!failures.isEmpty()) {
            return status(
                    Outcome.FAILED,
                    "AgentFailed",
                    failures.size() + " of " + all.size() + " agents failed. "
                            + failures.getFirst().message(),
                    awaited,
                    failures);
        }
        int answered = all.size() - awaited.size();
        if (migration.success() != null && !roll.unanswered().isEmpty()) {
            awaited.addFirst("provisioner");
        }
        return awaited.isEmpty()
                ? status(Outcome.SUCCEEDED, null, "", awaited, failures)
                : status(
                        Outcome.PENDING,
                        "AgentsPending",
                        answered + " of " + all.size() + " agents have answered. "
                                + (roll.unanswered().isEmpty() ? "" : why),
                        awaited,
                        failures);
    }

    private MigrationStatus status(
            Outcome outcome, @Nullable String reason, String message, List<String> awaited, List<Failure> failures) {
        String conflict =
                migration.isConflicting() ? "This migration was both aborted and successful; the success stands. " : "";
        return new MigrationStatus(
                0,
                observed(),
                uuid(),
                migration.latest().migrationId(),
                migration.standing().phase(),
                progress.epoch() != 0 && silentPeers.isEmpty(),
                outcome,
                reason,
                (conflict + message).strip(),
                awaited.stream().limit(LISTED_AWAITED).toList(),
                failures.stream().limit(LISTED_FAILED).toList());
    }

    private Tell tell(Progress next, List<StateMessage> reports, Next when) {
        var lock = new ModelLock(0, uuid(), next.epoch(), next.epoch() != 0, model.move(next));
        return new Tell(next, Stream.concat(Stream.of(lock), reports.stream()).toList(), when);
    }

    private Map<String, Long> observed() {
        return Map.of("migration", VersionRules.version(model.latest()));
    }

    private ModelUuid uuid() {
        return migration.latest().modelUuid();
    }
}
