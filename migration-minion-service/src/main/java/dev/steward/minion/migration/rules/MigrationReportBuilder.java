package dev.steward.minion.migration.rules;

import dev.steward.events.StateMessage;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.MigrationStatus.Failure;
import dev.steward.events.report.MigrationStatus.Outcome;
import dev.steward.events.report.Reason;
import dev.steward.events.report.ReportTruncation;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import dev.steward.minion.migration.rules.MigrationPlan.Requeue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the {@link MigrationPlan.Report} that ends a run: the model's lock, the agents' new answers and the status. */
record MigrationReportBuilder(
        DesiredMigration desired,
        MigrationAttempt attempt,
        MigrationState state,
        Map<AgentTag, AgentAnswer> publishedAnswers,
        List<String> servicesNotObeying) {

    MigrationPlan pending(Reason reason, String message, Requeue requeue) {
        return report(state, List.of(status(Outcome.PENDING, reason, message, servicesNotObeying, List.of())), requeue);
    }

    MigrationPlan failed(Reason reason, String message) {
        return report(state, List.of(status(Outcome.FAILED, reason, message, List.of(), List.of())), Requeue.NEVER);
    }

    MigrationPlan succeeded() {
        return report(state, List.of(status(Outcome.SUCCEEDED, null, "", List.of(), List.of())), Requeue.NEVER);
    }

    /**
     * Returns a plan that stores the results, and publishes the new answers among them and the status over all agents.
     * The last two parameters apply only while the minion still has agents to answer for.
     */
    MigrationPlan withResults(MigrationPhaseResults results, Requeue requeue, String whyPending) {
        Phase phase = attempt.phaseToAnswer().orElseThrow();
        var reports = new ArrayList<StateMessage>();
        new TreeMap<>(results.answers()).forEach((agent, answer) -> {
            if (!state.hasAnswer(phase, agent) && !publishedAnswers.containsKey(agent)) {
                reports.add(answer.toReport(0, desired, phase, agent));
            }
        });
        reports.add(statusOfAllAgents(results, whyPending));
        return report(
                state.withResults(phase, results), reports, results.unanswered().isEmpty() ? Requeue.NEVER : requeue);
    }

    private MigrationStatus statusOfAllAgents(MigrationPhaseResults results, String whyPending) {
        Set<AgentTag> answeredByMinion = Set.copyOf(results.agents());
        var all = new TreeSet<>(answeredByMinion);
        all.addAll(attempt.effectiveEvent().agents());
        var awaited = new ArrayList<String>();
        var failures = new ArrayList<Failure>();
        for (AgentTag agent : all) {
            AgentAnswer answer = (answeredByMinion.contains(agent) ? results.answers() : publishedAnswers).get(agent);
            if (answer == null) {
                awaited.add(agent.value());
            } else if (!answer.succeeded()) {
                failures.add(new Failure(agent, answer.message()));
            }
        }
        if (!failures.isEmpty()) {
            return status(
                    Outcome.FAILED,
                    Reason.AGENT_FAILED,
                    failures.size() + " of " + all.size() + " agents failed. "
                            + failures.getFirst().message(),
                    awaited,
                    failures);
        }
        int answered = all.size() - awaited.size();
        if (attempt.success() != null && !results.unanswered().isEmpty()) {
            awaited.addFirst("provisioner");
        }
        return awaited.isEmpty()
                ? status(Outcome.SUCCEEDED, null, "", awaited, failures)
                : status(
                        Outcome.PENDING,
                        Reason.AGENTS_PENDING,
                        answered + " of " + all.size() + " agents have answered. "
                                + (results.unanswered().isEmpty() ? "" : whyPending),
                        awaited,
                        failures);
    }

    private MigrationStatus status(
            Outcome outcome, @Nullable Reason reason, String message, List<String> awaited, List<Failure> failures) {
        String conflict = attempt.isBothSucceededAndAborted()
                ? "This migration was both aborted and successful; the success stands. "
                : "";
        return ReportTruncation.fit(new MigrationStatus(
                0,
                desired.observedVersions(),
                attempt.latest().modelUuid(),
                attempt.latest().migrationId(),
                attempt.effectiveEvent().phase(),
                state.isLocked() && servicesNotObeying.isEmpty(),
                outcome,
                reason == null ? null : reason.code(),
                (conflict + message).strip(),
                awaited,
                failures));
    }

    private MigrationPlan report(MigrationState next, List<StateMessage> reports, Requeue requeue) {
        var lock = new ModelMigrationLock(
                0, attempt.latest().modelUuid(), next.lockEpoch(), next.isLocked(), desired.lastMove(next));
        return new MigrationPlan.Report(
                next, Stream.concat(Stream.of(lock), reports.stream()).toList(), requeue);
    }
}
