package dev.steward.provisioner.application.rules;

import static dev.steward.events.value.ModelRunState.PAUSED;
import static dev.steward.events.value.ModelRunState.RUNNING;
import static dev.steward.provisioner.application.rules.ApplicationFixture.DISK;
import static dev.steward.provisioner.application.rules.ApplicationFixture.SERVICE;
import static dev.steward.provisioner.application.rules.ApplicationFixture.STATEFUL_SET;
import static dev.steward.provisioner.application.rules.ApplicationFixture.TRUST;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.removed;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.scaled;
import static dev.steward.provisioner.application.rules.SuspensionSteps.suspended;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Delete;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Put;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.RestartPods;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Scale;
import org.junit.jupiter.api.Test;

/** What an application does and reports while its model is paused. */
class PauseRulesTest {
    private static final String TEARDOWN = "\"unitTeardown\": {\"timeout\": \"60s\"}";

    @Test
    void theReportFollowsTheClusterAndNothingIsRecordedInIt() {
        var app = new ApplicationFixture(1).modelIs(PAUSED);
        app.awaitedGuardRails = "they have changed";

        assertThat(app.report().status()).isEqualTo(Status.ACTIVE);
        assertThat(app.pod(0, true, Unit.Status.ERROR).report().reason()).isEqualTo("UnitFailing");
        assertThat(app.replicas(0).report().reason()).isEqualTo("ModelPaused");
        assertThat(app.desired().allowsRecording()).isFalse();
    }

    @Test
    void aRepairIsNamedAndFollowsAfterwards() {
        var app = new ApplicationFixture(1).modelIs(PAUSED).deleted(SERVICE);

        assertThat(app.report().message()).isEqualTo("Service db: creating it waits, because the model is paused");
        assertThat(app.modelIs(RUNNING).actions()).containsExactly(new Put(SERVICE));
    }

    @Test
    void neitherADeploymentNorARemovalBegins() {
        var fresh =
                new ApplicationFixture(1).emptied().at(ApplicationStage.ABSENT).modelIs(PAUSED);
        assertThat(fresh.report().message()).startsWith("The deployment waits");
        assertThat(fresh.progress.stage()).isEqualTo(ApplicationStage.ABSENT);

        var app = new ApplicationFixture(1).modelIs(PAUSED).send(removed(2, ApplicationStorage.DESTROY));
        assertThat(app.report().message()).startsWith("The removal waits");
        assertThat(app.progress.stage()).isEqualTo(ApplicationStage.DEPLOYED);
    }

    @Test
    void aRunningApplicationIsActiveAlthoughTheDatabaseWasLost() {
        var app = new ApplicationFixture(1).at(ApplicationStage.ABSENT).modelIs(PAUSED);

        assertThat(app.report().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void noUnitIsToldToTearDownAndItsTimeBeginsAfterThePause() {
        var app = new ApplicationFixture(2, TEARDOWN).modelIs(PAUSED).send(scaled(2, 1));
        assertThat(app.report().units()).map(Unit::life).containsOnly(Unit.Life.ALIVE);

        app.now = app.now.plusSeconds(600);

        assertThat(app.modelIs(RUNNING).condition().recheck()).hasSeconds(60);
    }

    @Test
    void aTeardownThatTimesOutTakesNoPodAndCanBeCalledOff() {
        var app = new ApplicationFixture(2, TEARDOWN).send(scaled(2, 1));
        assertThat(app.report().reason()).isEqualTo("UnitsDying");
        app.modelIs(PAUSED).now = app.now.plusSeconds(600);

        assertThat(app.condition().reason()).isEqualTo(Reason.MODEL_PAUSED);
        assertThat(app.condition().recheck()).isNull();
        assertThat(app.send(scaled(3, 2)).report().units()).map(Unit::life).containsOnly(Unit.Life.ALIVE);
    }

    @Test
    void handWorkIsNoFightHoweverOftenTheModelIsPausedForIt() {
        var app = new ApplicationFixture(1);
        app.report();
        for (int round = 0; round < 10; round++) {
            assertThat(app.modelIs(PAUSED).replicas(0).report().reason()).isEqualTo("ModelPaused");
            assertThat(app.modelIs(RUNNING).written()).containsExactly(new Scale(STATEFUL_SET, 1));
            assertThat(app.replicas(1).report().status()).isEqualTo(Status.ACTIVE);
        }
        assertThat(app.warnings()).containsExactly("Repaired");
    }

    @Test
    void lossesAreReportedAlthoughARemovalWasStoredAndSuperseded() {
        var app = new ApplicationFixture(1, DISK).claim(0, false);
        app.report();
        app.modelIs(PAUSED).send(removed(2, ApplicationStorage.DESTROY)).report();
        app.claims.clear();
        app.deployment = "second";

        assertThat(app.claim(0, false).want(DISK).warnings()).containsExactly("VolumeReplaced", "PasswordReplaced");
        assertThat(app.modelIs(RUNNING).actions()).hasExactlyElementsOfTypes(RestartPods.class);
    }

    @Test
    void trustIsRevokedAndNotGranted() {
        var trusted = new ApplicationFixture(1, "\"trust\": true").modelIs(PAUSED);
        assertThat(trusted.want("\"trust\": false").actions()).containsExactly(new Delete(TRUST));

        var plain = new ApplicationFixture(1).modelIs(PAUSED);
        assertThat(plain.want("\"trust\": true").report().reason()).isEqualTo("ModelPaused");
    }

    @Test
    void aSuspendedApplicationStaysDown() {
        var app = suspended(new ApplicationFixture(1)).modelIs(PAUSED);

        assertThat(app.report().message()).startsWith("StatefulSet db: resuming it waits");
    }
}
