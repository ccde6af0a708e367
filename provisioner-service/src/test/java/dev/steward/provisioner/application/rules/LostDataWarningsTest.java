package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.report.Warning;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Volumes and passwords that others have deleted. */
class LostDataWarningsTest {
    private final ApplicationFixture app = new ApplicationFixture(1, ApplicationFixture.DISK).claim(0, false);

    @BeforeEach
    void reportOnce() {
        assertThat(app.report().warnings()).isEmpty();
    }

    @Test
    void aReplacedVolumeIsReportedUntilTheNextSpecification() {
        bind("pv-second", 5);
        Warning warning = app.report().warnings().getFirst();
        assertThat(warning.reason()).isEqualTo("VolumeReplaced");
        assertThat(warning.message()).contains(ApplicationFixture.claimRef(0).name(), "pv-first");

        app.now = app.now.plusSeconds(3600);
        assertThat(app.send(SampleApplicationEvents.scaled(2, 1)).report().warnings())
                .containsExactly(warning);
        assertThat(app.want(ApplicationFixture.DISK).report().warnings()).isEmpty();
    }

    @Test
    void aVolumeThatWentWithItsNamespaceIsReportedOnceTheClaimIsMadeAgain() {
        app.emptied().claims.clear();
        app.namespace = ObjectSyncState.MISSING;
        assertThat(app.report().reason()).isEqualTo("NoNamespace");

        app.namespace = ObjectSyncState.IN_SYNC;
        app.deployment = "second";
        app.applied().pod(0, true, Unit.Status.RUNNING);
        bind(null, 5);
        assertThat(app.warnings()).containsExactly("VolumeReplaced", "PasswordReplaced");
    }

    @Test
    void aVolumeThatWasSavedAndBoundAgainIsNoLoss() {
        bind(null, 5);
        assertThat(app.warnings()).containsExactly("VolumeReplaced");

        bind("pv-first", 6);
        assertThat(app.warnings()).isEmpty();
    }

    @Test
    void aClaimThatSomeoneElseMadeIsJudgedByItsVolume() {
        bind("pv-second", 5);
        PvcBindingHistory volumes = app.history.volumes().observing(new ObservedClaims(List.of(), app.claims));

        assertThat(volumes.describeLosses()).isPresent();
    }

    @Test
    void aStaleCacheDoesNotClearTheWarning() {
        bind("pv-second", 5);
        app.report();

        bind("pv-first", 1);
        assertThat(app.warnings()).containsExactly("VolumeReplaced");
    }

    @ParameterizedTest
    @CsvSource({"DESTROY, 0", "KEEP, 1"})
    void aRemovalExplainsANewPasswordAndOnlyErasingExplainsANewVolume(ApplicationStorage storage, int losses) {
        app.send(SampleApplicationEvents.removed(2, storage))
                .want(ApplicationFixture.DISK)
                .emptied();
        app.deployment = "second";
        app.applied().pod(0, true, Unit.Status.RUNNING);
        bind("pv-second", 5);

        assertThat(app.warnings()).hasSize(losses).doesNotContain("PasswordReplaced");
    }

    @Test
    void podsAreRestartedOnceForANewPassword() {
        app.deployment = "second";

        var restart = (ApplicationWriteAction.RestartPods) app.actions().getFirst();
        assertThat(restart.object()).isEqualTo(ApplicationFixture.STATEFUL_SET);
        app.edit(
                ApplicationFixture.STATEFUL_SET,
                restart.passwordMark(),
                "spec",
                "template",
                "metadata",
                "annotations",
                AgentPasswordHistory.RESTARTED_FOR);
        assertThat(app.warnings()).containsExactly("PasswordReplaced");
        assertThat(app.want(ApplicationFixture.DISK).warnings()).isEmpty();
    }

    @Test
    void aWorkloadThatNoReportHasSeenIsRestartedOnlyIfItIsOlderThanTheNewPassword() {
        app.deployment = "second";
        app.edit(ApplicationFixture.STATEFUL_SET, "made-again", "metadata", "uid")
                .edit(ApplicationFixture.SECRET, "2027-01-01T00:00:05Z", "metadata", "creationTimestamp");

        app.edit(ApplicationFixture.STATEFUL_SET, "2027-01-01T00:00:09Z", "metadata", "creationTimestamp");
        assertThat(app.next()).isInstanceOf(ApplicationPlan.Report.class);

        app.edit(ApplicationFixture.STATEFUL_SET, "2027-01-01T00:00:01Z", "metadata", "creationTimestamp");
        assertThat(app.actions()).singleElement().isInstanceOf(ApplicationWriteAction.RestartPods.class);
    }

    @Test
    void aRestartThatWasHeldBackFollowsLater() {
        app.deployment = "second";
        app.obstacles.add(Condition.blocked(Reason.NAME_TAKEN, "by another"));
        assertThat(app.warnings()).containsExactly("PasswordReplaced");

        app.obstacles.clear();
        assertThat(app.want(ApplicationFixture.DISK).actions())
                .singleElement()
                .isInstanceOf(ApplicationWriteAction.RestartPods.class);
    }

    @Test
    void noScaleDownAndNoRemovalThatKeepsTakesThePodFromADeletedClaim() {
        app.claims.replaceAll(
                claim -> new ObservedClaim(claim.live().with("now", "metadata", "deletionTimestamp"), false, ""));

        assertThat(app.send(SampleApplicationEvents.scaled(2, 2)).actions())
                .containsExactly(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 2));
        assertThat(app.send(SampleApplicationEvents.scaled(3, 0)).condition().reason())
                .isEqualTo(Reason.CLAIM_DELETING);
        assertThat(app.send(SampleApplicationEvents.removed(4, ApplicationStorage.KEEP))
                        .condition()
                        .reason())
                .isEqualTo(Reason.CLAIM_DELETING);
        assertThat(app.send(SampleApplicationEvents.removed(5, ApplicationStorage.DESTROY))
                        .actions())
                .contains(new ApplicationWriteAction.Delete(ApplicationFixture.STATEFUL_SET));
    }

    private void bind(String volume, int version) {
        app.claims.clear();
        app.claim(
                ApplicationFixture.claimRef(0).name(),
                "1Gi",
                "1Gi",
                true,
                claim -> claim.with(volume, "spec", "volumeName").with("" + version, "metadata", "resourceVersion"));
    }
}
