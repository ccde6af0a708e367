package dev.steward.provisioner.application.rules;

import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static dev.steward.provisioner.application.rules.Given.ALIVE;
import static dev.steward.provisioner.application.rules.Given.MODEL;
import static dev.steward.provisioner.application.rules.Given.desired;
import static dev.steward.provisioner.application.rules.Given.removed;
import static dev.steward.provisioner.application.rules.Scene.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.internal.ModelLife;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RemovalTest {
    private final Scene scene = new Scene(1, Scene.DISK).claim(0, false);

    @Test
    void aRemovalThatIsSupersededBeforeItBeginsDeletesNothing() {
        assertThat(scene.send(removed(2, DESTROY), desired(3, 1, Scene.DISK))
                        .condition()
                        .status())
                .isEqualTo(Status.ACTIVE);
    }

    @Test
    void aSupersededRemovalStillResetsTheScale() {
        assertThat(new Scene(3).send(removed(2, KEEP)).want("\"trust\": false").actions())
                .containsExactly(new Action.Scale(Scene.STATEFUL_SET, 1));
    }

    @Test
    void aSupersededRemovalStillMakesWayForOtherStorageAndKeepsTheClaims() {
        scene.send(removed(2, DESTROY)).want("\"storage\": [{\"name\": \"logs\", \"size\": \"1Gi\"}]");
        assertThat(scene.plan()).isEqualTo(new Plan.Store(scene.progress.beginning(Stage.REMOVING, scene.observed())));
    }

    @Test
    void aRemovalThatWasSkippedOrIsReplayedHasNoLaterEffect() {
        scene.send(removed(2, DESTROY), desired(3, 1, Scene.DISK)).next();
        scene.want("\"storage\": [{\"name\": \"logs\", \"size\": \"1Gi\"}]").send(removed(2, DESTROY));
        assertThat(scene.report().reason()).isEqualTo("StorageFixed");
    }

    @Test
    void aRemovalThatHasBegunFinishesBeforeTheNextDeployment() {
        scene.send(removed(2, DESTROY), desired(3, 1, Scene.DISK))
                .at(Stage.ERASING)
                .emptied();
        assertThat(scene.next()).isEqualTo(write(new Action.DeleteClaim(Scene.claimRef(0))));
    }

    @Test
    void aRemovalThatARestoredDatabaseRemembersTakesNothingOfALaterDeployment() {
        scene.send(removed(2, DESTROY)).at(Stage.ERASING).send(desired(3, 1, Scene.DISK));
        ApplicationProgress backup = scene.progress;
        scene.deployment = "second";
        scene.claims.clear();
        assertThat(scene.claim(0, false).condition().status()).isEqualTo(Status.ACTIVE);

        scene.send(removed(4, KEEP)).emptied().progress = backup;
        assertThat(scene.report().retainedVolumes())
                .containsExactly(Scene.claimRef(0).name());
    }

    @Test
    void aLaterRemovalThatKeepsTheDataStopsAnErasure() {
        scene.send(removed(2, DESTROY)).at(Stage.ERASING).send(removed(3, KEEP)).emptied();

        assertThat(scene.report().retainedVolumes())
                .containsExactly(Scene.claimRef(0).name());
    }

    @Test
    void aClaimThatAppearsWhileTheRemovalStandsIsErasedToo() {
        scene.send(removed(2, DESTROY)).at(Stage.ERASING).emptied().claim(1, false);

        assertThat(scene.next())
                .isEqualTo(write(new Action.DeleteClaim(Scene.claimRef(0)), new Action.DeleteClaim(Scene.claimRef(1))));
    }

    @Test
    void claimsGoOnlyAfterThePodsAndOnlyWhenTheEventSaysSo() {
        scene.send(removed(2, DESTROY)).emptied().pod(0, true, Unit.Status.TERMINATED);
        assertThat(scene.condition())
                .isEqualTo(Condition.waiting(Reason.OBJECTS_REMAIN, "Waiting for these to go: Pod db-0")
                        .withStatus(Status.TERMINATING));
        assertThat(new Scene(1)
                        .claim(0, false)
                        .send(removed(2, KEEP))
                        .emptied()
                        .report()
                        .retainedVolumes())
                .containsExactly(Scene.claimRef(0).name());
    }

    @Test
    void theStatefulSetGoesOnlyOnceItCanTakeNoClaimWithIt() {
        scene.edit(Scene.STATEFUL_SET, "Delete", "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted");
        assertThat(scene.claim(1, true).send(removed(2, KEEP)).next())
                .isEqualTo(write(new Action.Scale(Scene.STATEFUL_SET, 1)));
        scene.edit(Scene.STATEFUL_SET, "Retain", "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted");
        scene.acknowledged = false;
        assertThat(scene.condition().status()).isEqualTo(Status.TERMINATING);
        scene.acknowledged = true;
        assertThat(scene.next()).isEqualTo(write(new Action.DisownClaim(Scene.claimRef(1))));
        scene.claims.removeLast();
        assertThat(scene.actions()).startsWith(new Action.Delete(Scene.STATEFUL_SET));
    }

    @Test
    void aClaimThatSomeoneGaveToAnotherOfTheObjectsIsFreedFirst() {
        var owner =
                Map.of("kind", "Service", "uid", scene.live.get(Scene.SERVICE).uid());
        scene.claim(
                Scene.claimRef(1).name(),
                "1Gi",
                "1Gi",
                true,
                claim -> claim.with(List.of(owner), "metadata", "ownerReferences"));

        assertThat(scene.send(removed(2, KEEP)).next()).isEqualTo(write(new Action.DisownClaim(Scene.claimRef(1))));
    }

    @Test
    void aMigrationAwaitsNoAgentWhoseRemovalHasTakenItsPassword() {
        scene.send(removed(2, KEEP)).next();
        scene.live.clear();
        scene.pod(0, true, Unit.Status.TERMINATED).report();

        assertThat(scene.desired().hasAgent(scene.state())).isFalse();
    }

    @Test
    void aDestroyedModelsClaimsAreLeftToTheUndertaker() {
        scene.model = ALIVE.with(new ModelLife(1, MODEL, true, ModelStorage.DESTROY, 0), true);
        assertThat(scene.emptied().report().retainedVolumes()).hasSize(1);
    }

    @Test
    void objectsThatAppearAfterARemovalAreSwept() {
        scene.live.keySet().retainAll(List.of(Scene.SECRET));
        scene.pods.clear();
        scene.send(removed(2, KEEP)).at(Stage.ABSENT);
        assertThat(scene.next()).isEqualTo(write(new Action.Delete(Scene.SECRET)));
    }

    @Test
    void aRemovalEndsOnceALaterDeploymentsObjectsExist() {
        Scene overtaken =
                new Scene(1).send(Given.removed(2, ApplicationStorage.KEEP)).at(Stage.REMOVING);
        Stated.change(overtaken.emptied(), Stated.SETTINGS);

        assertThat(overtaken.plan()).isEqualTo(new Plan.Store(ApplicationProgress.NONE));
        assertThat(ApplicationPlanner.conditionAfter(
                        ApplicationState.NONE, overtaken.desired(), overtaken.observed(), overtaken.now))
                .isEmpty();
    }
}
