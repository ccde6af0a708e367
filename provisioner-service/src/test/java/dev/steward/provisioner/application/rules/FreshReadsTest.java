package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.kinds.Condition;
import org.junit.jupiter.api.Test;

class FreshReadsTest {
    private final Scene scene = new Scene(1);

    @Test
    void deployingRepairingAndReportingActiveUseTheCache() {
        scene.emptied().at(Stage.ABSENT);
        assertThat(needed()).isFalse();

        assertThat(scene.actions()).hasSize(7).endsWith(new Action.Put(Scene.STATEFUL_SET));
        assertThat(needed()).isFalse();

        assertThat(scene.applied().pod(0, true, Unit.Status.RUNNING).condition())
                .isEqualTo(Condition.ACTIVE);
        assertThat(needed()).isFalse();

        scene.deleted(Scene.SERVICE);
        assertThat(needed()).isFalse();
    }

    @Test
    void theClaimsToEraseAreNeverTakenFromTheCache() {
        scene.claim(0, false).send(Given.removed(9, ApplicationStorage.DESTROY));
        assertThat(needed()).isTrue();

        assertThat(scene.emptied().actions()).containsExactly(new Action.DeleteClaim(Scene.claimRef(0)));
        assertThat(needed()).isTrue();
    }

    @Test
    void aStatefulSetThatCouldTakeClaimsWithItIsNotDeletedFromTheCache() {
        Scene withDisk = new Scene(1, Scene.DISK).send(Given.removed(9, ApplicationStorage.KEEP));

        assertThat(withDisk.actions()).contains(new Action.Delete(Scene.STATEFUL_SET));
        assertThat(needed(withDisk)).isTrue();
    }

    @Test
    void removedIsNotReportedFromTheCacheUnlessItWasBefore() {
        scene.send(Given.removed(9, ApplicationStorage.KEEP)).at(Stage.REMOVING).emptied();
        assertThat(needed()).isTrue();

        scene.next();
        assertThat(needed()).isTrue();

        assertThat(scene.report().status()).isEqualTo(Status.REMOVED);
        assertThat(needed()).isFalse();
    }

    private boolean needed() {
        return needed(scene);
    }

    private static boolean needed(Scene scene) {
        return FreshReads.areNeededFor(scene.plan(), scene.desired(), scene.state(), scene.observed());
    }
}
