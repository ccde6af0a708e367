package dev.steward.minion.migration.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.Phase;
import dev.steward.events.version.ModelJujuControllerResolver;
import dev.steward.minion.migration.rules.AgentLoginResult.FailureKind;
import dev.steward.minion.migration.rules.MigrationPlan.Requeue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans the next step of a model's migration: it raises or lifts the lock, and then collects the agents' answers. */
public final class MigrationPlanner {
    /** Results are stored after each run, so a killed replica repeats no more logins than this. */
    private static final int LOGINS_PER_RUN = 10;

    /** The provisioner usually rewrites the Secrets within this time. After it, they are polled with a backoff. */
    private static final Duration FAST_POLL_PERIOD = Duration.ofSeconds(5);

    private final DesiredMigration desired;
    private final MigrationAttempt attempt;
    private final MigrationState state;
    private final ObservedMigration observed;
    private final Instant now;

    private MigrationPlanner(
            DesiredMigration desired,
            MigrationAttempt attempt,
            MigrationState stored,
            ObservedMigration observed,
            Instant now) {
        this.desired = desired;
        this.attempt = attempt;
        this.state = stored.forCurrentAttempt(desired, desired.isRunning());
        this.observed = observed;
        this.now = now;
    }

    public static MigrationPlan plan(
            DesiredMigration desired, MigrationState state, ObservedMigration observed, Instant now) {
        return desired.currentAttempt()
                .map(attempt -> new MigrationPlanner(desired, attempt, state, observed, now).nextStep())
                .orElse(new MigrationPlan.Store(MigrationState.NONE));
    }

    private MigrationPlan nextStep() {
        MigrationReportBuilder report = report(state);
        if (!report.servicesNotObeying().isEmpty()) {
            return report.pending(
                    Reason.LOCK_NOT_OBEYED, "Waiting for the other services to stop changing the model", Requeue.NEVER);
        }
        Phase phase = attempt.phaseToAnswer().orElse(null);
        if (phase == null) {
            return report.succeeded();
        }
        MigrationPhaseResults results = state.phaseResults().get(phase);
        if (results != null && results.unanswered().isEmpty()) {
            return report.withResults(results, Requeue.NEVER, "");
        }
        if (desired.released()) {
            return report.failed(
                    Reason.MODEL_RELEASED, "The model was released, so Steward no longer answers for its agents");
        }
        if (desired.created() == null) {
            return report.pending(Reason.MODEL_UNKNOWN, "Waiting for steward.model.created", Requeue.NEVER);
        }
        return switch (observed.agents()) {
            case ObservedMigrationAgents.None _ ->
                new MigrationPlan.ReadSecrets(
                        desired.namespaces(),
                        currentController(),
                        results != null && phase == Phase.VALIDATION
                                ? results.nextUnanswered(LOGINS_PER_RUN)
                                : List.of());
            case ObservedMigrationAgents.SecretsUnreadable(Reason reason, String message) ->
                report.pending(reason, message, Requeue.AFTER_BACKOFF);
            case ObservedMigrationAgents.Secrets(var secrets)
            when results == null -> report.withResults(startPhase(phase, secrets), Requeue.AT_ONCE, "");
            case ObservedMigrationAgents.Secrets _
            when phase == Phase.VALIDATION -> logIn(requireNonNull(results), LOGINS_PER_RUN);
            case ObservedMigrationAgents.Secrets(var secrets) ->
                checkSecretsNameTarget(requireNonNull(results), secrets);
            case ObservedMigrationAgents.Logins(var logins)
            when phase == Phase.SUCCESS -> afterRedirectProbe(requireNonNull(results), logins);
            case ObservedMigrationAgents.Logins(var logins) -> afterValidationLogins(requireNonNull(results), logins);
        };
    }

    /**
     * Lists the agents for which the minion answers this phase. An application is an agent if its Secret names a
     * controller, and in SUCCESS always, since that gives the model one. VALIDATION also lists the applications whose
     * Secret is gone, so that they fail.
     *
     * <p>A published answer to VALIDATION is kept, even if a restored database has forgotten it. SUCCESS is checked again
     * instead, because that also finds the target's redirect again.
     */
    private MigrationPhaseResults startPhase(Phase phase, Map<AgentTag, AgentSecretControllerMatch> secrets) {
        Set<AgentTag> selfRun = Set.copyOf(attempt.effectiveEvent().agents());
        List<AgentTag> deployed =
                phase == Phase.VALIDATION && currentController() != null ? desired.deployedAgents() : List.of();
        return MigrationPhaseResults.awaiting(Stream.concat(secrets.keySet().stream(), deployed.stream())
                        .distinct()
                        .filter(agent -> !selfRun.contains(agent)
                                && (phase == Phase.SUCCESS || secrets.get(agent) != AgentSecretControllerMatch.NONE))
                        .toList())
                .withAnswers(agent -> switch (phase) {
                    case QUIESCE -> AgentAnswer.SUCCESS;
                    case VALIDATION -> observed.publishedAnswers().get(agent);
                    default -> null;
                });
    }

    private MigrationPlan checkSecretsNameTarget(
            MigrationPhaseResults before, Map<AgentTag, AgentSecretControllerMatch> secrets) {
        if (state.routeTo(attempt.effectiveEvent()).isEmpty()) {
            // No login has passed VALIDATION. One login shows whether the target redirects agents.
            return logIn(before, 1);
        }
        MigrationPhaseResults results =
                before.withAnswers(agent -> answerToSuccess(secrets.get(agent))).withRetry(now);
        return report(state)
                .withResults(
                        results,
                        results.hasBeenRetried(1, FAST_POLL_PERIOD, now) ? Requeue.AFTER_BACKOFF : Requeue.SOON,
                        "Waiting for the provisioner to put the new controller into their Secrets");
    }

    private MigrationPlan logIn(MigrationPhaseResults results, int maxAgents) {
        return new MigrationPlan.LogIn(target(), results.nextUnanswered(maxAgents));
    }

    /** Returns null while the provisioner has yet to rewrite the Secret. */
    private @Nullable AgentAnswer answerToSuccess(@Nullable AgentSecretControllerMatch secret) {
        if (secret == null) {
            // Steward removes no application while the model is locked.
            return state.isLocked()
                    ? AgentAnswer.failed(Reason.NO_PASSWORD, "The agent's Secret is gone")
                    : new AgentAnswer(null, "The application has been removed");
        }
        if (secret == AgentSecretControllerMatch.EXPECTED) {
            return AgentAnswer.SUCCESS;
        }
        return observed.deployed().provisioner()
                ? null
                : AgentAnswer.failed(Reason.NO_PROVISIONER, "No provisioner is deployed to change the agent's Secret");
    }

    private MigrationPlan afterValidationLogins(MigrationPhaseResults before, Map<AgentTag, AgentLoginResult> logins) {
        MigrationPhaseResults results = MigrationValidationPhaseRules.afterLogins(before, logins, now);
        String firstFailure = results.unanswered().stream()
                .flatMap(agent -> logins.get(agent) instanceof AgentLoginResult.Failed failed
                        ? Stream.of(failed.message())
                        : Stream.empty())
                .findFirst()
                .orElse("");
        boolean anyPassed = logins.values().stream().anyMatch(AgentLoginResult.Passed.class::isInstance);
        return report(anyPassed ? stateWithRoute(logins) : state)
                .withResults(
                        results,
                        results.answers().equals(before.answers()) ? Requeue.AFTER_BACKOFF : Requeue.AT_ONCE,
                        firstFailure);
    }

    private MigrationPlan afterRedirectProbe(MigrationPhaseResults results, Map<AgentTag, AgentLoginResult> logins) {
        return logins.values().stream().anyMatch(login -> login.failedAs(FailureKind.BUSY))
                ? report(state).withResults(results, Requeue.AFTER_BACKOFF, "The target is busy")
                : report(stateWithRoute(logins)).withResults(results, Requeue.AT_ONCE, "");
    }

    private @Nullable Controller currentController() {
        return ModelJujuControllerResolver.of(desired.created(), desired.lastMove(state));
    }

    private MigrationState stateWithRoute(Map<AgentTag, AgentLoginResult> logins) {
        return state.withRoute(attempt.effectiveEvent(), new TreeMap<>(logins).values());
    }

    private Controller target() {
        return requireNonNull(attempt.effectiveEvent().target());
    }

    private MigrationReportBuilder report(MigrationState next) {
        return new MigrationReportBuilder(
                desired,
                attempt,
                next,
                observed.publishedAnswers(),
                observed.deployed().notObeying(next.lockEpoch(), desired));
    }
}
