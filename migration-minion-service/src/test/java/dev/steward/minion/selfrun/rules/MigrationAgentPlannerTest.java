package dev.steward.minion.selfrun.rules;

import static dev.steward.minion.migration.rules.MigrationFixture.DB;
import static dev.steward.minion.migration.rules.MigrationFixture.MODEL;
import static dev.steward.minion.migration.rules.MigrationFixture.TARGET;
import static dev.steward.minion.migration.rules.MigrationFixture.controller;
import static dev.steward.minion.migration.rules.MigrationFixture.phase;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Phase;
import dev.steward.minion.migration.rules.AgentAnswer;
import dev.steward.minion.migration.rules.AgentLoginResult;
import dev.steward.minion.migration.rules.DesiredMigration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MigrationAgentPlannerTest {
    private static final Controller SOURCE = controller("192.0.2.99");

    private DesiredMigration desired = DesiredMigration.NONE;
    private MigrationAgentState state;
    private MigrationAgentStepResults results = MigrationAgentStepResults.NONE;
    private Controller controllerInConf = SOURCE;
    private AgentAnswer lockdown = AgentAnswer.SUCCESS;
    private AgentAnswer unlock = AgentAnswer.SUCCESS;
    private AgentLoginResult login = new AgentLoginResult.Passed(TARGET);

    @Test
    void theProgramIsStoppedFromQuiesceUntilTheMigrationStopsRunning() {
        assertThat(run()).isEmpty();
        assertThat(enter(1, Phase.QUIESCE)).containsExactly("lockdown", "QUIESCE ok");
        assertThat(enter(2, Phase.IMPORT)).isEmpty();
        assertThat(enter(3, Phase.VALIDATION)).containsExactly("login", "VALIDATION ok");
        assertThat(enter(4, Phase.SUCCESS)).containsExactly("write", "SUCCESS ok");
        assertThat(enter(5, Phase.LOGTRANSFER)).containsExactly("unlock");
        assertThat(enter(6, Phase.DONE)).isEmpty();
        assertThat(restart()).isEmpty();
        assertThat(controllerInConf).isEqualTo(TARGET);
    }

    @Test
    void anAgentThatMissedTheWholeMigrationCatchesUpWhereTheTargetRedirectsIt() {
        Controller redirected = controller("192.0.2.2");
        login = new AgentLoginResult.Passed(redirected);

        assertThat(enter(6, Phase.DONE)).containsExactly("lockdown", "login", "write", "SUCCESS ok", "unlock");
        assertThat(controllerInConf).isEqualTo(redirected);
    }

    @Test
    void anAgentThatMissedAnAbortedMigrationDoesNothing() {
        desired = desired.with(phase("m", 1, Phase.VALIDATION, DB));
        assertThat(enter(2, Phase.ABORT)).isEmpty();
    }

    @Test
    void aSuccessThatWasMissedIsFollowedEvenAfterALaterAttemptWasAborted() {
        desired = desired.with(phase("earlier", 1, Phase.DONE, DB));
        assertThat(enter(2, Phase.ABORT)).containsExactly("lockdown", "login", "write", "unlock");
    }

    @Test
    void aRestartLocksDownAgainAndRepeatsNoAnswer() {
        enter(1, Phase.VALIDATION);
        login = new AgentLoginResult.Failed(AgentLoginResult.FailureKind.REJECTED, Reason.UNAUTHORIZED, "no");
        assertThat(restart()).containsExactly("lockdown");

        desired = desired.with(phase("m", 2, Phase.ABORT));
        assertThat(restart()).containsExactly("unlock");
        assertThat(controllerInConf).isEqualTo(SOURCE);
    }

    @Test
    void aBusyTargetIsTriedAgainAndARefusalIsReported() {
        login = new AgentLoginResult.Failed(AgentLoginResult.FailureKind.BUSY, Reason.CONTROLLER_BUSY, "try again");
        assertThat(enter(1, Phase.VALIDATION)).containsExactly("lockdown", "login", "retry");
        login = new AgentLoginResult.Failed(AgentLoginResult.FailureKind.REJECTED, Reason.UNAUTHORIZED, "no");
        assertThat(run()).containsExactly("login", "VALIDATION Unauthorized");

        login = new AgentLoginResult.Passed(TARGET);
        desired = desired.with(phase("again", 2, Phase.VALIDATION, DB));
        assertThat(run()).containsExactly("login", "VALIDATION ok");
    }

    @Test
    void aLockdownThatFailsIsReportedOnceTriedAgainAndUndone() {
        lockdown = new AgentAnswer("LockdownFailed", "status 1");
        assertThat(enter(1, Phase.QUIESCE)).containsExactly("lockdown", "QUIESCE LockdownFailed", "retry");
        assertThat(run()).containsExactly("lockdown", "retry");
        assertThat(enter(2, Phase.ABORT)).containsExactly("unlock");
    }

    @Test
    void anAgentMovesToTheTargetEvenIfItsLockdownFails() {
        lockdown = new AgentAnswer("LockdownFailed", "status 1");
        assertThat(enter(1, Phase.DONE))
                .containsExactly("lockdown", "login", "write", "SUCCESS LockdownFailed", "unlock");
    }

    @Test
    void anUnlockThatFailsIsReportedOnceAndTriedUntilItWorks() {
        enter(1, Phase.QUIESCE);
        unlock = new AgentAnswer("UnlockFailed", "status 1");
        assertThat(enter(2, Phase.ABORT)).containsExactly("unlock", "ABORT UnlockFailed", "retry");
        unlock = AgentAnswer.SUCCESS;
        assertThat(run()).containsExactly("unlock");
        assertThat(run()).isEmpty();
    }

    @Test
    void releasingTheModelUnlocksTheProgram() {
        enter(1, Phase.QUIESCE);
        desired = desired.with(new ModelReleased(MODEL, 1));
        assertThat(enter(2, Phase.VALIDATION)).containsExactly("unlock");
    }

    @Test
    void whatOthersWriteAfterAMigrationStaysUntilTheSenderOverridesThatMigration() {
        enter(1, Phase.DONE);
        controllerInConf = controller("192.0.2.7");
        assertThat(restart()).isEmpty();

        desired = desired.with(new ModelCreated(MODEL, 2, new ModelName("shop"), false, SOURCE, new MigrationId("m")));
        assertThat(run()).containsExactly("lockdown", "write", "unlock");
        assertThat(controllerInConf).isEqualTo(SOURCE);
    }

    @Test
    void anAgentThatIsNewerThanTheLastMigrationKeepsItsAddresses() {
        controllerInConf = new Controller(TARGET.uuid(), SOURCE.addresses(), TARGET.caCert());
        desired = desired.with(phase("m", 1, Phase.DONE));
        assertThat(run()).containsExactly("SUCCESS ok");
    }

    private List<String> enter(long version, Phase phase) {
        desired = desired.with(phase("m", version, phase, DB));
        return run();
    }

    private List<String> restart() {
        results = MigrationAgentStepResults.NONE;
        return run();
    }

    /** Makes one run, and returns a word for each thing that it did. The state goes through JSON. */
    private List<String> run() {

        var done = new ArrayList<String>();
        state = state == null ? MigrationAgentPlanner.initialState(DB, desired, controllerInConf.uuid()) : state;
        for (int steps = 0; steps < 20; steps++) {
            MigrationAgentPlan plan = MigrationAgentPlanner.plan(DB, desired, state, results, Instant.EPOCH);
            results = results.afterLogin(null);
            switch (plan) {
                case MigrationAgentPlan.LockDown _ -> {
                    assertThat(state.lockedDown())
                            .as("stored before the command begins")
                            .isTrue();
                    done.add("lockdown");
                    results = results.afterLockdown(lockdown);
                }
                case MigrationAgentPlan.Unlock _ -> {
                    done.add("unlock");
                    results = results.afterUnlock(unlock);
                }
                case MigrationAgentPlan.LogIn _ -> {
                    done.add("login");
                    results = results.afterLogin(login);
                }
                case MigrationAgentPlan.WriteConf(var controller, var next) -> {
                    done.add("write");
                    controllerInConf = controller;
                    state = next;
                }
                case MigrationAgentPlan.Store(var next) -> state = next;
                case MigrationAgentPlan.Retry(var next, var _) -> {
                    done.add("retry");
                    state = next;
                }
                case MigrationAgentPlan.Done _ -> {}
            }
            state = Json.read(Json.write(state), MigrationAgentState.class);
            for (MigrationReported report : state.unsent()) {
                done.add(report.phase() + " " + (report.success() ? "ok" : report.reason()));
                state = state.afterSending(report);
            }
            if (plan instanceof MigrationAgentPlan.Done || plan instanceof MigrationAgentPlan.Retry) {
                results = results.forNextRun();
                return done;
            }
        }
        throw new AssertionError("the run does not end: " + done);
    }
}
