package dev.steward.minion.selfrun;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.minion.migration.rules.AgentLoginResult;
import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.minion.migration.rules.MigrationAttempt;
import dev.steward.minion.selfrun.rules.MigrationAgentPlan;
import dev.steward.minion.selfrun.rules.MigrationAgentPlanner;
import dev.steward.minion.selfrun.rules.MigrationAgentState;
import dev.steward.minion.selfrun.rules.MigrationAgentStepResults;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * Takes the steps that {@link MigrationAgentPlanner} asks for. One thread calls {@link #reconcile}; another may call
 * {@link #update}.
 */
final class MigrationAgentReconciler {
    private static final Logger log = LoggerFactory.getLogger(MigrationAgentReconciler.class);

    /** Makes the worker loop repeat the run after a backoff. */
    static final class RetryLaterException extends Exception {
        private static final long serialVersionUID = 1L;

        RetryLaterException(String cause) {
            super(cause);
        }
    }

    private final AgentDataDir dataDir;
    private final WorkloadStopResumeCommands commands;
    private final AgentConfLogin login;
    private final AgentAnswerPublisher publisher;
    private final Clock clock;
    private volatile @Nullable DesiredMigration latest;
    private volatile @Nullable Future<AgentLoginResult> loginInProgress;
    private MigrationAgentStepResults observed = MigrationAgentStepResults.NONE;

    MigrationAgentReconciler(
            AgentDataDir dataDir,
            WorkloadStopResumeCommands commands,
            AgentConfLogin login,
            AgentAnswerPublisher publisher,
            Clock clock) {
        this.dataDir = dataDir;
        this.commands = commands;
        this.login = login;
        this.publisher = publisher;
        this.clock = clock;
    }

    /** Sets what is desired, and returns whether that has changed. A change cancels a login in progress. */
    boolean update(DesiredMigration desired) {
        if (desired.equals(latest)) {
            return false;
        }
        latest = desired;
        Future<AgentLoginResult> outdated = loginInProgress;
        if (outdated != null) {
            outdated.cancel(true);
        }
        return true;
    }

    boolean hasCaughtUp() {
        return latest != null;
    }

    /** Takes the steps first, so that they do not wait for Kafka. Sends the answers afterwards, even if a step failed. */
    void reconcile() throws IOException, ExecutionException, InterruptedException, RetryLaterException {
        DesiredMigration desired = latest;
        if (desired == null) {
            return;
        }
        try (var _ = MDC.putCloseable("model", dataDir.conf().model().value());
                var _ = MDC.putCloseable("key", dataDir.conf().tag().value())) {
            try {
                takeSteps(desired);
            } finally {
                observed = observed.forNextRun();
                sendAnswers();
            }
        }
    }

    private void takeSteps(DesiredMigration desired)
            throws IOException, ExecutionException, InterruptedException, RetryLaterException {
        AgentStateFile stateFile = dataDir.stateFile();
        AgentTag agent = dataDir.conf().tag();
        while (desired.equals(latest)) {
            MigrationAgentState state = stateFile
                    .state()
                    .orElseGet(() -> MigrationAgentPlanner.initialState(
                            agent, desired, dataDir.conf().controller()));
            stateFile.store(state);
            MigrationAgentPlan plan = MigrationAgentPlanner.plan(agent, desired, state, observed, clock.instant());
            observed = observed.afterLogin(null);
            switch (plan) {
                case MigrationAgentPlan.Store(MigrationAgentState next) -> stateFile.store(next);
                case MigrationAgentPlan.LockDown _ -> {
                    try (var _ = dataDir.machineLock().acquire("lockdown")) {
                        log.info("Locking down");
                        observed = observed.afterLockdown(commands.lockDown(commandEnvironment(desired)));
                    }
                }
                case MigrationAgentPlan.Unlock _ -> {
                    try (var _ = dataDir.machineLock().acquire("unlock")) {
                        log.info("Unlocking");
                        observed = observed.afterUnlock(commands.unlock(commandEnvironment(desired)));
                    }
                }
                case MigrationAgentPlan.LogIn(Controller target) ->
                    observed = observed.afterLogin(logIn(target, desired));
                case MigrationAgentPlan.WriteConf(Controller controller, MigrationAgentState next) -> {
                    try (var _ = dataDir.machineLock().acquire("write agent.conf")) {
                        dataDir.confFiles().pointAt(controller);
                    }
                    stateFile.store(next);
                    log.info("agent.conf now names controller {}", controller.uuid());
                }
                case MigrationAgentPlan.Retry(MigrationAgentState next, String cause) -> {
                    stateFile.store(next);
                    throw new RetryLaterException(cause);
                }
                case MigrationAgentPlan.Done _ -> {
                    return;
                }
            }
        }
    }

    private void sendAnswers() throws IOException, ExecutionException, InterruptedException {
        AgentStateFile stateFile = dataDir.stateFile();
        for (MigrationReported report :
                stateFile.state().map(MigrationAgentState::unsent).orElse(List.of())) {
            publisher.send(report);
            stateFile.store(stateFile.state().orElseThrow().afterSending(report));
            log.info(
                    "Answered {} of migration {}: {}",
                    report.phase(),
                    report.migrationId(),
                    report.success() ? "success" : report.message());
        }
    }

    /** Returns null if a newer event has cancelled the login. */
    private @Nullable AgentLoginResult logIn(Controller target, DesiredMigration desired)
            throws ExecutionException, InterruptedException {
        var attempt = new FutureTask<>(() -> login.attempt(target));
        loginInProgress = attempt;
        try {
            // An update that came before the line above had no login to cancel.
            if (!desired.equals(latest)) {
                return null;
            }
            Thread.startVirtualThread(attempt);
            return attempt.get();
        } catch (CancellationException _) {
            return null;
        } finally {
            attempt.cancel(true);
        }
    }

    private Map<String, String> commandEnvironment(DesiredMigration desired) {
        Optional<MigrationPhaseChanged> event = desired.currentAttempt().map(MigrationAttempt::latest);
        return Map.of(
                "STEWARD_AGENT", dataDir.conf().tag().value(),
                "STEWARD_AGENT_CONF", dataDir.confFiles().current().toString(),
                "STEWARD_MIGRATION_ID",
                        event.map(it -> it.migrationId().value()).orElse(""),
                "STEWARD_MIGRATION_PHASE", event.map(it -> it.phase().word()).orElse(""));
    }
}
