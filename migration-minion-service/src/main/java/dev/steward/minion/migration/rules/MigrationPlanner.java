package dev.steward.minion.migration.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.Phase;
import dev.steward.events.version.ModelControllerResolver;
import dev.steward.minion.migration.rules.LoginResult.FailureKind;
import dev.steward.minion.migration.rules.Plan.Requeue;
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

    public static Plan plan(DesiredMigration desired, MigrationState state, ObservedMigration observed, Instant now) {
        return desired.currentAttempt()
                .map(attempt -> new MigrationPlanner(desired, attempt, state, observed, now).nextStep())
                .orElse(new Plan.Store(MigrationState.NONE));
    }

    private Plan nextStep() {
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
            case AgentObservation.None _ ->
                new Plan.ReadSecrets(
                        desired.namespaces(),
                        currentController(),
                        results != null && phase == Phase.VALIDATION
                                ? results.nextUnanswered(LOGINS_PER_RUN)
                                : List.of());
            case AgentObservation.SecretsUnreadable(Reason reason, String message) ->
                report.pending(reason, message, Requeue.AFTER_BACKOFF);
            case AgentObservation.Secrets(var secrets)
            when results == null -> report.withResults(startPhase(phase, secrets), Requeue.AT_ONCE, "");
            case AgentObservation.Secrets _
            when phase == Phase.VALIDATION -> logIn(requireNonNull(results), LOGINS_PER_RUN);
            case AgentObservation.Secrets(var secrets) -> checkSecretsNameTarget(requireNonNull(results), secrets);
            case AgentObservation.Logins(var logins)
            when phase == Phase.SUCCESS -> afterRedirectProbe(requireNonNull(results), logins);
            case AgentObservation.Logins(var logins) -> afterValidationLogins(requireNonNull(results), logins);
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
    private MigrationPhaseResults startPhase(Phase phase, Map<AgentTag, SecretTargetState> secrets) {
        Set<AgentTag> selfRun = Set.copyOf(attempt.effectiveEvent().agents());
        List<AgentTag> deployed =
                phase == Phase.VALIDATION && currentController() != null ? desired.deployedAgents() : List.of();
        return MigrationPhaseResults.awaiting(Stream.concat(secrets.keySet().stream(), deployed.stream())
                        .distinct()
                        .filter(agent -> !selfRun.contains(agent)
                                && (phase == Phase.SUCCESS || secrets.get(agent) != SecretTargetState.NONE))
                        .toList())
                .withAnswers(agent -> switch (phase) {
                    case QUIESCE -> AgentAnswer.SUCCESS;
                    case VALIDATION -> observed.publishedAnswers().get(agent);
                    default -> null;
                });
    }

    private Plan checkSecretsNameTarget(MigrationPhaseResults before, Map<AgentTag, SecretTargetState> secrets) {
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

    private Plan logIn(MigrationPhaseResults results, int maxAgents) {
        return new Plan.LogIn(target(), results.nextUnanswered(maxAgents));
    }

    /** Returns null while the provisioner has yet to rewrite the Secret. */
    private @Nullable AgentAnswer answerToSuccess(@Nullable SecretTargetState secret) {
        if (secret == null) {
            // Steward removes no application while the model is locked.
            return state.isLocked()
                    ? AgentAnswer.failed(Reason.NO_PASSWORD, "The agent's Secret is gone")
                    : new AgentAnswer(null, "The application has been removed");
        }
        if (secret == SecretTargetState.EXPECTED) {
            return AgentAnswer.SUCCESS;
        }
        return observed.deployed().provisioner()
                ? null
                : AgentAnswer.failed(Reason.NO_PROVISIONER, "No provisioner is deployed to change the agent's Secret");
    }

    private Plan afterValidationLogins(MigrationPhaseResults before, Map<AgentTag, LoginResult> logins) {
        MigrationPhaseResults results = ValidationPhaseRules.afterLogins(before, logins, now);
        String firstFailure = results.unanswered().stream()
                .flatMap(agent -> logins.get(agent) instanceof LoginResult.Failed failed
                        ? Stream.of(failed.message())
                        : Stream.empty())
                .findFirst()
                .orElse("");
        boolean anyPassed = logins.values().stream().anyMatch(LoginResult.Passed.class::isInstance);
        return report(anyPassed ? stateWithRoute(logins) : state)
                .withResults(
                        results,
                        results.answers().equals(before.answers()) ? Requeue.AFTER_BACKOFF : Requeue.AT_ONCE,
                        firstFailure);
    }

    private Plan afterRedirectProbe(MigrationPhaseResults results, Map<AgentTag, LoginResult> logins) {
        return logins.values().stream().anyMatch(login -> login.failedAs(FailureKind.BUSY))
                ? report(state).withResults(results, Requeue.AFTER_BACKOFF, "The target is busy")
                : report(stateWithRoute(logins)).withResults(results, Requeue.AT_ONCE, "");
    }

    private @Nullable Controller currentController() {
        return ModelControllerResolver.of(desired.created(), desired.lastMove(state));
    }

    private MigrationState stateWithRoute(Map<AgentTag, LoginResult> logins) {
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
