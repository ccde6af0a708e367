package dev.steward.minion.model;

import static dev.steward.minion.model.Rehearsal.DB;
import static dev.steward.minion.model.Rehearsal.MODEL;
import static dev.steward.minion.model.Rehearsal.TARGET;
import static dev.steward.minion.model.Rehearsal.controller;
import static dev.steward.minion.model.Rehearsal.phase;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Phase;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelfRunTest {
    private static final Controller HOME = controller("192.0.2.99");

    private Model model = Model.UNKNOWN;
    private AgentMemory memory;
    private AgentResults results = AgentResults.NONE;
    private Controller file = HOME;
    private Answer lockdown = Answer.SUCCESS;
    private Answer unlock = Answer.SUCCESS;
    private Login login = new Login.Passed(TARGET);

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
        assertThat(file).isEqualTo(TARGET);
    }

    @Test
    void anAgentThatMissedTheWholeMigrationCatchesUpWhereTheTargetRedirectsIt() {
        Controller behind = controller("192.0.2.2");
        login = new Login.Passed(behind);

        assertThat(enter(6, Phase.DONE)).containsExactly("lockdown", "login", "write", "SUCCESS ok", "unlock");
        assertThat(file).isEqualTo(behind);
    }

    @Test
    void anAgentThatMissedAnAbortedMigrationDoesNothing() {
        model = model.with(phase("m", 1, Phase.VALIDATION, DB));
        assertThat(enter(2, Phase.ABORT)).isEmpty();
    }

    @Test
    void aSuccessThatWasMissedIsFollowedEvenAfterALaterAttemptWasAborted() {
        model = model.with(phase("earlier", 1, Phase.DONE, DB));
        assertThat(enter(2, Phase.ABORT)).containsExactly("lockdown", "login", "write", "unlock");
    }

    @Test
    void aRestartLocksDownAgainAndRepeatsNoAnswer() {
        enter(1, Phase.VALIDATION);
        login = new Login.Failed(Login.Result.REJECTED, "Unauthorized", "no");
        assertThat(restart()).containsExactly("lockdown");

        model = model.with(phase("m", 2, Phase.ABORT));
        assertThat(restart()).containsExactly("unlock");
        assertThat(file).isEqualTo(HOME);
    }

    @Test
    void aBusyTargetIsTriedAgainAndARefusalIsReported() {
        login = new Login.Failed(Login.Result.BUSY, "ControllerBusy", "try again");
        assertThat(enter(1, Phase.VALIDATION)).containsExactly("lockdown", "login", "retry");
        login = new Login.Failed(Login.Result.REJECTED, "Unauthorized", "no");
        assertThat(run()).containsExactly("login", "VALIDATION Unauthorized");

        login = new Login.Passed(TARGET);
        model = model.with(phase("again", 2, Phase.VALIDATION, DB));
        assertThat(run()).containsExactly("login", "VALIDATION ok");
    }

    @Test
    void aLockdownThatFailsIsReportedOnceTriedAgainAndUndone() {
        lockdown = new Answer("LockdownFailed", "status 1");
        assertThat(enter(1, Phase.QUIESCE)).containsExactly("lockdown", "QUIESCE LockdownFailed", "retry");
        assertThat(run()).containsExactly("lockdown", "retry");
        assertThat(enter(2, Phase.ABORT)).containsExactly("unlock");
    }

    @Test
    void aLockdownThatFailsStrandsNoAgent() {
        lockdown = new Answer("LockdownFailed", "status 1");
        assertThat(enter(1, Phase.DONE))
                .containsExactly("lockdown", "login", "write", "SUCCESS LockdownFailed", "unlock");
    }

    @Test
    void anUnlockThatFailsIsReportedOnceAndTriedUntilItWorks() {
        enter(1, Phase.QUIESCE);
        unlock = new Answer("UnlockFailed", "status 1");
        assertThat(enter(2, Phase.ABORT)).containsExactly("unlock", "ABORT UnlockFailed", "retry");
        unlock = Answer.SUCCESS;
        assertThat(run()).containsExactly("unlock");
        assertThat(run()).isEmpty();
    }

    @Test
    void aReleaseUnlocks() {
        enter(1, Phase.QUIESCE);
        model = model.with(new ModelReleased(MODEL, 1));
        assertThat(enter(2, Phase.VALIDATION)).containsExactly("unlock");
    }

    @Test
    void whatOthersWriteAfterAMigrationStaysUntilTheSenderOverridesThatMigration() {
        enter(1, Phase.DONE);
        file = controller("192.0.2.7");
        assertThat(restart()).isEmpty();

        model = model.with(new ModelCreated(MODEL, 2, new ModelName("shop"), false, HOME, new MigrationId("m")));
        assertThat(run()).containsExactly("lockdown", "write", "unlock");
        assertThat(file).isEqualTo(HOME);
    }

    @Test
    void anAgentThatIsNewerThanTheLastMigrationKeepsItsAddresses() {
        file = new Controller(TARGET.uuid(), HOME.addresses(), TARGET.caCert());
        model = model.with(phase("m", 1, Phase.DONE));
        assertThat(run()).containsExactly("SUCCESS ok");
    }

    private List<String> enter(long version, Phase phase) {
        model = model.with(phase("m", version, phase, DB));
        return run();
    }

    private List<String> restart() {
        results = AgentResults.NONE;
        return run();
    }

    /** One round, as the words for what it did. The memory goes through JSON. */
    private List<String> run() {
        var rules = new SelfRun(DB, model, Instant.EPOCH);
        var done = new ArrayList<String>();
        memory = memory == null ? rules.firstMemory(file.uuid()) : memory;
        for (int steps = 0; steps < 20; steps++) {
            AgentStep step = rules.decide(memory, results);
            results = results.afterLogin(null);
            switch (step) {
                case AgentStep.LockDown _ -> {
                    assertThat(memory.held())
                            .as("stored before the command begins")
                            .isTrue();
                    done.add("lockdown");
                    results = results.afterLockdown(lockdown);
                }
                case AgentStep.Unlock _ -> {
                    done.add("unlock");
                    results = results.afterUnlock(unlock);
                }
                case AgentStep.LogIn _ -> {
                    done.add("login");
                    results = results.afterLogin(login);
                }
                case AgentStep.Repoint(var controller, var next) -> {
                    done.add("write");
                    file = controller;
                    memory = next;
                }
                case AgentStep.Remember(var next) -> memory = next;
                case AgentStep.Retry(var next, var _) -> {
                    done.add("retry");
                    memory = next;
                }
                case AgentStep.Rest _ -> {}
            }
            memory = Json.read(Json.write(memory), AgentMemory.class);
            for (MigrationReported report : memory.unsent()) {
                done.add(report.phase() + " " + (report.success() ? "ok" : report.reason()));
                memory = memory.afterSending(report);
            }
            if (step instanceof AgentStep.Rest || step instanceof AgentStep.Retry) {
                results = results.forNextRound();
                return done;
            }
        }
        throw new AssertionError("the round does not end: " + done);
    }
}
