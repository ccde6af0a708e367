package dev.steward.minion.selfrun.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.Phase;
import dev.steward.events.version.ModelJujuControllerResolver;
import dev.steward.minion.migration.rules.AgentAnswer;
import dev.steward.minion.migration.rules.AgentLoginResult;
import dev.steward.minion.migration.rules.AgentLoginResult.FailureKind;
import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.minion.migration.rules.MigrationAttempt;
import dev.steward.minion.migration.rules.MigrationPhaseResults;
import dev.steward.minion.migration.rules.MigrationState;
import dev.steward.minion.migration.rules.MigrationValidationPhaseRules;
import dev.steward.minion.selfrun.rules.MigrationAgentState.ControllerMove;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Plans a self-run agent's next step. Its program is locked down while a migration runs or {@code agent.conf} changes.
 */
public final class MigrationAgentPlanner {
    private final AgentTag agent;
    private final DesiredMigration desired;
    private final MigrationAgentState state;
    private final MigrationAgentStepResults observed;
    private final Instant now;

    private MigrationAgentPlanner(
            AgentTag agent,
            DesiredMigration desired,
            MigrationAgentState state,
            MigrationAgentStepResults observed,
            Instant now) {
        this.agent = agent;
        this.desired = desired;
        this.state = state;
        this.observed = observed;
        this.now = now;
    }

    public static MigrationAgentPlan plan(
            AgentTag agent,
            DesiredMigration desired,
            MigrationAgentState state,
            MigrationAgentStepResults observed,
            Instant now) {
        var planner = new MigrationAgentPlanner(agent, desired, state, observed, now);
        return desired.currentAttempt().map(planner::nextStep).orElseGet(planner::unlockIfLockedDown);
    }

    /**
     * Returns the state of an agent that has no state file. If the agent joined the model after its last migration, its
     * {@code agent.conf} is newer than that migration, which therefore counts as applied.
     */
    public static MigrationAgentState initialState(
            AgentTag agent, DesiredMigration desired, ControllerUuid configured) {
        ControllerMove move = lastMove(desired, MigrationState.NONE);
        boolean joinedLater = move != null
                && !desired.isRunning()
                && !successEvent(desired, move).agents().contains(agent)
                && (move.controller().uuid().equals(configured) || desired.released());
        return joinedLater ? MigrationAgentState.NONE.withAppliedMove(move) : MigrationAgentState.NONE;
    }

    private MigrationAgentPlan nextStep(MigrationAttempt attempt) {
        MigrationState migration = state.migration().forCurrentAttempt(desired, false);
        if (!migration.equals(state.migration())) {
            return new MigrationAgentPlan.Store(state.with(migration));
        }
        ControllerMove move = lastMove(desired, migration);
        boolean confIsOutdated = move != null && !move.equals(state.appliedMove());
        AgentAnswer lockdown = observed.lockdown();
        if (lockdown == null && (confIsOutdated || desired.isRunning())) {
            return state.lockedDown()
                    ? new MigrationAgentPlan.LockDown()
                    : new MigrationAgentPlan.Store(state.withLockedDown(true));
        }
        if (confIsOutdated) {
            // The agent moves even if the lockdown failed, because the old controller no longer has the model.
            return applyMove(requireNonNull(move));
        }
        Phase phase = attempt.phaseToAnswer().orElse(attempt.effectiveEvent().phase());
        if (lockdown != null && !lockdown.succeeded()) {
            if (!hasAnswered(phase)) {
                return answer(state, phase, lockdown);
            }
            if (desired.isRunning()) {
                return new MigrationAgentPlan.Retry(state, lockdown.message());
            }
        }
        if (attempt.phaseToAnswer().isPresent()
                && !hasAnswered(phase)
                && (desired.isRunning() || phase == Phase.SUCCESS)) {
            return phase == Phase.VALIDATION
                    ? validate(attempt.effectiveEvent())
                    : answer(state, phase, AgentAnswer.SUCCESS);
        }
        return desired.isRunning() ? new MigrationAgentPlan.Done() : unlockIfLockedDown();
    }

    private MigrationAgentPlan applyMove(ControllerMove move) {
        MigrationPhaseChanged success = successEvent(desired, move);
        if (state.migration().routeTo(success).isPresent()) {
            return new MigrationAgentPlan.WriteConf(move.controller(), state.withAppliedMove(move));
        }
        // No login has passed VALIDATION. One login shows whether the target redirects agents.
        AgentLoginResult login = observed.login();
        return switch (login) {
            case null -> new MigrationAgentPlan.LogIn(requireNonNull(success.target()));
            case AgentLoginResult.Failed failed
            when failed.kind() == FailureKind.BUSY -> new MigrationAgentPlan.Retry(state, failed.message());
            default -> new MigrationAgentPlan.Store(stateWithRoute(success, login));
        };
    }

    private MigrationAgentPlan validate(MigrationPhaseChanged event) {
        AgentLoginResult login = observed.login();
        if (login == null) {
            return new MigrationAgentPlan.LogIn(requireNonNull(event.target()));
        }
        MigrationPhaseResults before = state.migration()
                .phaseResults()
                .getOrDefault(Phase.VALIDATION, MigrationPhaseResults.awaiting(List.of(agent)));
        MigrationPhaseResults results = MigrationValidationPhaseRules.afterLogins(before, Map.of(agent, login), now);
        AgentAnswer answer = results.answers().get(agent);
        if (answer == null) {
            return new MigrationAgentPlan.Retry(
                    state.with(state.migration().withResults(Phase.VALIDATION, results)),
                    ((AgentLoginResult.Failed) login).message());
        }
        return answer(
                login instanceof AgentLoginResult.Passed ? stateWithRoute(event, login) : state,
                Phase.VALIDATION,
                answer);
    }

    private MigrationAgentPlan unlockIfLockedDown() {
        AgentAnswer unlock = observed.unlock();
        if (!state.lockedDown()) {
            return new MigrationAgentPlan.Done();
        }
        if (unlock == null) {
            return new MigrationAgentPlan.Unlock();
        }
        if (unlock.succeeded()) {
            return new MigrationAgentPlan.Store(state.withLockedDown(false));
        }
        return desired.currentAttempt()
                .map(attempt -> attempt.latest().phase())
                .filter(phase -> !hasAnswered(phase))
                .map(phase -> answer(state, phase, unlock))
                .orElse(new MigrationAgentPlan.Retry(state, unlock.message()));
    }

    /** An agent has no outbox to number its reports, so the time serves as the sequence. */
    private MigrationAgentPlan answer(MigrationAgentState before, Phase phase, AgentAnswer answer) {
        MigrationReported report =
                answer.toReport(ChronoUnit.MICROS.between(Instant.EPOCH, now), desired, phase, agent);
        MigrationPhaseResults results =
                MigrationPhaseResults.awaiting(List.of(agent)).withAnswers(_ -> answer);
        return new MigrationAgentPlan.Store(
                before.with(before.migration().withResults(phase, results)).withUnsent(report));
    }

    private boolean hasAnswered(Phase phase) {
        return state.migration().hasAnswer(phase, agent);
    }

    private MigrationAgentState stateWithRoute(MigrationPhaseChanged event, AgentLoginResult login) {
        return state.with(state.migration().withRoute(event, List.of(login)));
    }

    private static @Nullable ControllerMove lastMove(DesiredMigration desired, MigrationState migration) {
        ModelMigrationLock.Move move = desired.lastMove(migration);
        return move == null
                ? null
                : new ControllerMove(
                        move.migrationId(), requireNonNull(ModelJujuControllerResolver.of(desired.created(), move)));
    }

    private static MigrationPhaseChanged successEvent(DesiredMigration desired, ControllerMove move) {
        return requireNonNull(desired.attempts().get(move.migration())).effectiveEvent();
    }
}
