package dev.steward.minion.migration.rules;

import static dev.steward.minion.migration.rules.MigrationFixture.DB;
import static dev.steward.minion.migration.rules.MigrationFixture.TARGET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.MigrationStatus.Outcome;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Controller;
import dev.steward.events.value.Phase;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class MigrationSuccessPhaseTest {
    private static final Controller REDIRECTED = MigrationFixture.controller("192.0.2.2");

    private final MigrationFixture given = new MigrationFixture();

    @ParameterizedTest
    @EnumSource(names = {"SUCCESS", "LOGTRANSFER", "REAP", "REAPFAILED", "DONE"})
    void successIsAnsweredOnceAndOnlyAfterTheSecretNamesTheTarget(Phase phase) {
        assertThat(given.enter("a", 5, phase).waitingFor()).containsExactly("provisioner", DB.value());
        assertThat(given.lock().move().controller()).isEqualTo(TARGET);
        assertThat(given.answers).isEmpty();

        given.secret = TARGET;
        assertThat(given.run().outcome()).isEqualTo(Outcome.SUCCEEDED);

        assertThat(given.enter("a", 6, Phase.DONE).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(given.answers)
                .map(MigrationReported::phase, MigrationReported::success)
                .containsExactly(tuple(Phase.SUCCESS, true));
    }

    @Test
    void successOutranksALaterAbortWhichStillLiftsTheLock() {
        given.enter("a", 5, Phase.SUCCESS);

        MigrationStatus status = given.enter("a", 6, Phase.ABORT);

        assertThat(status.phase()).isEqualTo(Phase.SUCCESS);
        assertThat(status.message()).contains("aborted");
        assertThat(status.observed()).containsEntry("migration", 6L);
        assertThat(given.lock().locked()).isFalse();
        assertThat(given.lock().move().controller()).isEqualTo(TARGET);
    }

    @Test
    void agentsGoWhereValidationWasRedirectedAndStayThereThroughALaterAbortedMigration() {
        given.login = new AgentLoginResult.Passed(REDIRECTED);
        given.enter("a", 5, Phase.VALIDATION);
        assertThat(given.lock().move()).isNull();

        given.enter("a", 6, Phase.SUCCESS);
        assertThat(given.lock().move().controller()).isEqualTo(REDIRECTED);
        assertThat(given.logins).isOne();

        given.enter("b", 7, Phase.ABORT);
        assertThat(given.lock().move().controller()).isEqualTo(REDIRECTED);
    }

    @Test
    void anAbortedAttemptsRedirectDoesNotApplyToTheNextAttempt() {
        given.login = new AgentLoginResult.Passed(REDIRECTED);
        given.enter("a", 5, Phase.VALIDATION);
        given.login = new AgentLoginResult.Passed(TARGET);

        given.enter("b", 6, Phase.SUCCESS);

        assertThat(given.lock().move().controller()).isEqualTo(TARGET);
    }

    @Test
    void withoutValidationOneLoginFindsTheRedirectBeforeSuccessIsAnswered() {
        given.login = new AgentLoginResult.Passed(REDIRECTED);
        given.secret = TARGET;

        assertThat(given.enter("a", 5, Phase.SUCCESS).outcome()).isEqualTo(Outcome.PENDING);
        assertThat(given.lock().move().controller()).isEqualTo(REDIRECTED);
    }

    @Test
    void aBusyTargetIsAskedAgainForItsRedirect() {
        given.login = new AgentLoginResult.Failed(AgentLoginResult.FailureKind.BUSY, Reason.CONTROLLER_BUSY, "");
        given.secret = TARGET;
        assertThat(given.enter("a", 5, Phase.SUCCESS).outcome()).isEqualTo(Outcome.PENDING);

        given.login = new AgentLoginResult.Passed(REDIRECTED);
        given.run();

        assertThat(given.lock().move().controller()).isEqualTo(REDIRECTED);
    }

    @Test
    void aRestoredDatabaseFindsTheRedirectAgain() {
        given.publishedAnswers = Map.of(DB, AgentAnswer.SUCCESS);
        given.login = new AgentLoginResult.Passed(REDIRECTED);
        given.secret = REDIRECTED;

        assertThat(given.enter("a", 5, Phase.DONE).outcome()).isEqualTo(Outcome.SUCCEEDED);
        assertThat(given.lock().move().controller()).isEqualTo(REDIRECTED);
        assertThat(given.answers).isEmpty();
    }

    @Test
    void anEarlierMigrationsLateEndDoesNotCallTheAgentsBack() {
        given.enter("a", 5, Phase.SUCCESS);
        given.enter("b", 6, Phase.SUCCESS);

        given.enter("a", 7, Phase.DONE);

        assertThat(given.lock().move().migrationId().value()).isEqualTo("b");
    }

    @Test
    void theSecretsArePolledWithBackoffIfTheProvisionerTakesLong() {
        given.enter("a", 5, Phase.DONE);
        assertThat(given.report.requeue()).isEqualTo(MigrationPlan.Requeue.SOON);

        given.now = given.now.plusSeconds(5);
        given.run();

        assertThat(given.report.requeue()).isEqualTo(MigrationPlan.Requeue.AFTER_BACKOFF);
    }

    @Test
    void aSecretThatVanishesUnderTheLockIsAFailure() {
        given.enter("a", 5, Phase.SUCCESS);
        given.secretIsGone = true;

        assertThat(given.run().outcome()).isEqualTo(Outcome.FAILED);
    }

    @Test
    void anUnreachableTargetIsAssumedNotToRedirect() {
        given.login =
                new AgentLoginResult.Failed(AgentLoginResult.FailureKind.TRANSIENT, Reason.CONTROLLER_UNREACHABLE, "");
        given.secret = TARGET;

        assertThat(given.enter("a", 5, Phase.SUCCESS).outcome()).isEqualTo(Outcome.SUCCEEDED);
    }

    @Test
    void withNoProvisionerTheAgentFailsInsteadOfWaiting() {
        given.deployed = new DeployedPeerServices(false, false);

        assertThat(given.enter("a", 5, Phase.SUCCESS).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(given.answers).map(MigrationReported::reason).containsExactly("NoProvisioner");
    }
}
