package dev.steward.provisioner.application.rules;

import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static dev.steward.provisioner.application.rules.ApplicationFixture.write;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.ALIVE;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.MODEL;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.desired;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.removed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApplicationRemovalPlannerTest {
    private final ApplicationFixture app = new ApplicationFixture(1, ApplicationFixture.DISK).claim(0, false);

    @Test
    void aRemovalThatIsSupersededBeforeItBeginsDeletesNothing() {
        assertThat(app.send(removed(2, DESTROY), desired(3, 1, ApplicationFixture.DISK))
                        .condition()
                        .status())
                .isEqualTo(Status.ACTIVE);
    }

    @Test
    void aSupersededRemovalStillResetsTheScale() {
        assertThat(new ApplicationFixture(3)
                        .send(removed(2, KEEP))
                        .want("\"trust\": false")
                        .actions())
                .containsExactly(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 1));
    }

    @Test
    void aSupersededRemovalStillMakesWayForOtherStorageAndKeepsTheClaims() {
        app.send(removed(2, DESTROY)).want("\"storage\": [{\"name\": \"logs\", \"size\": \"1Gi\"}]");
        assertThat(app.plan())
                .isEqualTo(
                        new ApplicationPlan.Store(app.progress.beginning(ApplicationStage.REMOVING, app.observed())));
    }

    @Test
    void aRemovalThatWasSkippedOrIsReplayedHasNoLaterEffect() {
        app.send(removed(2, DESTROY), desired(3, 1, ApplicationFixture.DISK)).next();
        app.want("\"storage\": [{\"name\": \"logs\", \"size\": \"1Gi\"}]").send(removed(2, DESTROY));
        assertThat(app.report().reason()).isEqualTo("StorageFixed");
    }

    @Test
    void aRemovalThatHasBegunFinishesBeforeTheNextDeployment() {
        app.send(removed(2, DESTROY), desired(3, 1, ApplicationFixture.DISK))
                .at(ApplicationStage.ERASING)
                .emptied();
        assertThat(app.next()).isEqualTo(write(new ApplicationWriteAction.DeleteClaim(ApplicationFixture.claimRef(0))));
    }

    @Test
    void aRemovalThatARestoredDatabaseRemembersTakesNothingOfALaterDeployment() {
        app.send(removed(2, DESTROY)).at(ApplicationStage.ERASING).send(desired(3, 1, ApplicationFixture.DISK));
        ApplicationProgress backup = app.progress;
        app.deployment = "second";
        app.claims.clear();
        assertThat(app.claim(0, false).condition().status()).isEqualTo(Status.ACTIVE);

        app.send(removed(4, KEEP)).emptied().progress = backup;
        assertThat(app.report().retainedVolumes())
                .containsExactly(ApplicationFixture.claimRef(0).name());
    }

    @Test
    void aLaterRemovalThatKeepsTheDataStopsAnErasure() {
        app.send(removed(2, DESTROY))
                .at(ApplicationStage.ERASING)
                .send(removed(3, KEEP))
                .emptied();

        assertThat(app.report().retainedVolumes())
                .containsExactly(ApplicationFixture.claimRef(0).name());
    }

    @Test
    void aClaimThatAppearsWhileTheRemovalStandsIsErasedToo() {
        app.send(removed(2, DESTROY)).at(ApplicationStage.ERASING).emptied().claim(1, false);

        assertThat(app.next())
                .isEqualTo(write(
                        new ApplicationWriteAction.DeleteClaim(ApplicationFixture.claimRef(0)),
                        new ApplicationWriteAction.DeleteClaim(ApplicationFixture.claimRef(1))));
    }

    @Test
    void claimsGoOnlyAfterThePodsAndOnlyWhenTheEventSaysSo() {
        app.send(removed(2, DESTROY)).emptied().pod(0, true, Unit.Status.TERMINATED);
        assertThat(app.condition())
                .isEqualTo(Condition.waiting(Reason.OBJECTS_REMAIN, "Waiting for these to go: Pod db-0")
                        .withStatus(Status.TERMINATING));
        assertThat(new ApplicationFixture(1)
                        .claim(0, false)
                        .send(removed(2, KEEP))
                        .emptied()
                        .report()
                        .retainedVolumes())
                .containsExactly(ApplicationFixture.claimRef(0).name());
    }

    @Test
    void theStatefulSetGoesOnlyOnceItCanTakeNoClaimWithIt() {
        app.edit(
                ApplicationFixture.STATEFUL_SET,
                "Delete",
                "spec",
                "persistentVolumeClaimRetentionPolicy",
                "whenDeleted");
        assertThat(app.claim(1, true).send(removed(2, KEEP)).next())
                .isEqualTo(write(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 1)));
        app.edit(
                ApplicationFixture.STATEFUL_SET,
                "Retain",
                "spec",
                "persistentVolumeClaimRetentionPolicy",
                "whenDeleted");
        app.acknowledged = false;
        assertThat(app.condition().status()).isEqualTo(Status.TERMINATING);
        app.acknowledged = true;
        assertThat(app.next()).isEqualTo(write(new ApplicationWriteAction.DisownClaim(ApplicationFixture.claimRef(1))));
        app.claims.removeLast();
        assertThat(app.actions()).startsWith(new ApplicationWriteAction.Delete(ApplicationFixture.STATEFUL_SET));
    }

    @Test
    void aClaimThatSomeoneGaveToAnotherOfTheObjectsIsFreedFirst() {
        var owner = Map.of(
                "kind",
                "Service",
                "uid",
                app.live.get(ApplicationFixture.SERVICE).uid());
        app.claim(
                ApplicationFixture.claimRef(1).name(),
                "1Gi",
                "1Gi",
                true,
                claim -> claim.with(List.of(owner), "metadata", "ownerReferences"));

        assertThat(app.send(removed(2, KEEP)).next())
                .isEqualTo(write(new ApplicationWriteAction.DisownClaim(ApplicationFixture.claimRef(1))));
    }

    @Test
    void aMigrationAwaitsNoAgentWhoseRemovalHasTakenItsPassword() {
        app.send(removed(2, KEEP)).next();
        app.live.clear();
        app.pod(0, true, Unit.Status.TERMINATED).report();

        assertThat(app.desired().hasAgent(app.state())).isFalse();
    }

    @Test
    void aDestroyedModelsClaimsAreLeftToTheUndertaker() {
        app.model = ALIVE.with(new ModelDestroyState(1, MODEL, true, ModelStorage.DESTROY, 0, false, null), true);
        assertThat(app.emptied().report().retainedVolumes()).hasSize(1);
    }

    @Test
    void objectsThatAppearAfterARemovalAreSwept() {
        app.live.keySet().retainAll(List.of(ApplicationFixture.SECRET));
        app.pods.clear();
        app.send(removed(2, KEEP)).at(ApplicationStage.ABSENT);
        assertThat(app.next()).isEqualTo(write(new ApplicationWriteAction.Delete(ApplicationFixture.SECRET)));
    }

    @Test
    void aRemovalEndsOnceALaterDeploymentsObjectsExist() {
        ApplicationFixture overtaken = new ApplicationFixture(1)
                .send(SampleApplicationEvents.removed(2, ApplicationStorage.KEEP))
                .at(ApplicationStage.REMOVING);
        TestManifests.change(overtaken.emptied(), TestManifests.SETTINGS);

        assertThat(overtaken.plan()).isEqualTo(new ApplicationPlan.Store(ApplicationProgress.NONE));
        assertThat(ApplicationPlanner.conditionAfter(
                        ApplicationState.NONE, overtaken.desired(), overtaken.observed(), overtaken.now))
                .isEmpty();
    }
}
