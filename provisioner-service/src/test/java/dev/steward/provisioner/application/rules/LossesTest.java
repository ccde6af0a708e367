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
class LossesTest {
    private final Scene scene = new Scene(1, Scene.DISK).claim(0, false);

    @BeforeEach
    void reportOnce() {
        assertThat(scene.report().warnings()).isEmpty();
    }

    @Test
    void aReplacedVolumeIsReportedUntilTheNextSpecification() {
        bind("pv-second", 5);
        Warning warning = scene.report().warnings().getFirst();
        assertThat(warning.reason()).isEqualTo("VolumeReplaced");
        assertThat(warning.message()).contains(Scene.claimRef(0).name(), "pv-first");

        scene.now = scene.now.plusSeconds(3600);
        assertThat(scene.send(Given.scaled(2, 1)).report().warnings()).containsExactly(warning);
        assertThat(scene.want(Scene.DISK).report().warnings()).isEmpty();
    }

    @Test
    void aVolumeThatWentWithItsNamespaceIsReportedOnceTheClaimIsMadeAgain() {
        scene.emptied().claims.clear();
        scene.namespace = SyncState.MISSING;
        assertThat(scene.report().reason()).isEqualTo("NoNamespace");

        scene.namespace = SyncState.IN_SYNC;
        scene.deployment = "second";
        scene.applied().pod(0, true, Unit.Status.RUNNING);
        bind(null, 5);
        assertThat(scene.warnings()).containsExactly("VolumeReplaced", "PasswordReplaced");
    }

    @Test
    void aVolumeThatWasSavedAndBoundAgainIsNoLoss() {
        bind(null, 5);
        assertThat(scene.warnings()).containsExactly("VolumeReplaced");

        bind("pv-first", 6);
        assertThat(scene.warnings()).isEmpty();
    }

    @Test
    void aClaimThatSomeoneElseMadeIsJudgedByItsVolume() {
        bind("pv-second", 5);
        VolumeHistory volumes = scene.history.volumes().observing(new ObservedClaims(List.of(), scene.claims));

        assertThat(volumes.describeLosses()).isPresent();
    }

    @Test
    void aStaleCacheDoesNotClearTheWarning() {
        bind("pv-second", 5);
        scene.report();

        bind("pv-first", 1);
        assertThat(scene.warnings()).containsExactly("VolumeReplaced");
    }

    @ParameterizedTest
    @CsvSource({"DESTROY, 0", "KEEP, 1"})
    void aRemovalExplainsANewPasswordAndOnlyErasingExplainsANewVolume(ApplicationStorage storage, int losses) {
        scene.send(Given.removed(2, storage)).want(Scene.DISK).emptied();
        scene.deployment = "second";
        scene.applied().pod(0, true, Unit.Status.RUNNING);
        bind("pv-second", 5);

        assertThat(scene.warnings()).hasSize(losses).doesNotContain("PasswordReplaced");
    }

    @Test
    void podsAreRestartedOnceForANewPassword() {
        scene.deployment = "second";

        var restart = (Action.RestartPods) scene.actions().getFirst();
        assertThat(restart.object()).isEqualTo(Scene.STATEFUL_SET);
        scene.edit(
                Scene.STATEFUL_SET,
                restart.passwordMark(),
                "spec",
                "template",
                "metadata",
                "annotations",
                PasswordHistory.RESTARTED_FOR);
        assertThat(scene.warnings()).containsExactly("PasswordReplaced");
        assertThat(scene.want(Scene.DISK).warnings()).isEmpty();
    }

    @Test
    void aRestartThatWasHeldBackFollowsLater() {
        scene.deployment = "second";
        scene.obstacles.add(Condition.blocked(Reason.NAME_TAKEN, "by another"));
        assertThat(scene.warnings()).containsExactly("PasswordReplaced");

        scene.obstacles.clear();
        assertThat(scene.want(Scene.DISK).actions()).singleElement().isInstanceOf(Action.RestartPods.class);
    }

    @Test
    void noScaleDownAndNoRemovalThatKeepsTakesThePodFromADeletedClaim() {
        scene.claims.replaceAll(
                claim -> new ObservedClaim(claim.live().with("now", "metadata", "deletionTimestamp"), false, ""));

        assertThat(scene.send(Given.scaled(2, 2)).actions()).containsExactly(new Action.Scale(Scene.STATEFUL_SET, 2));
        assertThat(scene.send(Given.scaled(3, 0)).condition().reason()).isEqualTo(Reason.CLAIM_DELETING);
        assertThat(scene.send(Given.removed(4, ApplicationStorage.KEEP))
                        .condition()
                        .reason())
                .isEqualTo(Reason.CLAIM_DELETING);
        assertThat(scene.send(Given.removed(5, ApplicationStorage.DESTROY)).actions())
                .contains(new Action.Delete(Scene.STATEFUL_SET));
    }

    private void bind(String volume, int version) {
        scene.claims.clear();
        scene.claim(
                Scene.claimRef(0).name(),
                "1Gi",
                "1Gi",
                true,
                claim -> claim.with(volume, "spec", "volumeName").with("" + version, "metadata", "resourceVersion"));
    }
}
