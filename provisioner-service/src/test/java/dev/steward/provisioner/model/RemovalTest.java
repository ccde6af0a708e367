package dev.steward.provisioner.model;

import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static dev.steward.provisioner.model.Given.ALIVE;
import static dev.steward.provisioner.model.Given.MODEL;
import static dev.steward.provisioner.model.Given.desired;
import static dev.steward.provisioner.model.Given.removed;
import static dev.steward.provisioner.model.Scene.act;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.internal.ModelLife;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ModelStorage;
import java.util.List;
import org.junit.jupiter.api.Test;

class RemovalTest {
    private final Scene scene = new Scene(1).claim(0, false);

    @Test
    void aRemovalThatIsSupersededBeforeItBeginsDeletesNothing() {
        assertThat(scene.send(removed(2, DESTROY), desired(3, 1)).told().status())
                .isEqualTo(Status.ACTIVE);
    }

    @Test
    void aSupersededRemovalStillMakesWayForOtherStorageAndKeepsTheClaims() {
        scene.send(removed(2, DESTROY)).want("\"storage\": [{\"name\": \"logs\", \"size\": \"1Gi\"}]");
        assertThat(scene.decide())
                .isEqualTo(new Decision.Advance(scene.progress.beginning(Stage.REMOVING, scene.seen())));
    }

    @Test
    void aRemovalThatWasSkippedOrIsReplayedHasNoLaterEffect() {
        scene.send(removed(2, DESTROY), desired(3, 1)).next();
        scene.want("\"storage\": [{\"name\": \"logs\", \"size\": \"1Gi\"}]").send(removed(2, DESTROY));
        assertThat(scene.told().reason()).isEqualTo("StorageFixed");
    }

    @Test
    void aRemovalThatHasBegunFinishesBeforeTheNextDeployment() {
        scene.send(removed(2, DESTROY), desired(3, 1)).at(Stage.ERASING).emptied();
        assertThat(scene.next()).isEqualTo(act(new Action.DeleteClaim("data-db-0")));
    }

    @Test
    void aRemovalThatARestoredDatabaseRemembersTakesNothingOfALaterDeployment() {
        scene.send(removed(2, DESTROY)).at(Stage.ERASING).send(desired(3, 1));
        ApplicationProgress backup = scene.progress;
        scene.deployment = "second";
        scene.claims.clear();
        assertThat(scene.claim(0, false).told().status()).isEqualTo(Status.ACTIVE);

        scene.send(removed(4, KEEP)).emptied().progress = backup;
        assertThat(scene.report().retainedVolumes()).containsExactly("data-db-0");
    }

    @Test
    void aClaimThatAppearsWhileTheRemovalStandsIsErasedToo() {
        scene.send(removed(2, DESTROY)).at(Stage.ERASING).emptied().claim(1, false);

        assertThat(scene.next())
                .isEqualTo(act(new Action.DeleteClaim("data-db-0"), new Action.DeleteClaim("data-db-1")));
    }

    @Test
    void claimsGoOnlyAfterThePodsAndOnlyWhenTheEventSaysSo() {
        scene.send(removed(2, DESTROY)).emptied().pod(0, true, Unit.Status.TERMINATED);
        assertThat(scene.told())
                .isEqualTo(new Decision.Tell(
                        Status.TERMINATING, "ObjectsRemain", "Waiting for these to go: Pod db-0", null));
        assertThat(new Scene(1)
                        .claim(0, false)
                        .send(removed(2, KEEP))
                        .emptied()
                        .report()
                        .retainedVolumes())
                .containsExactly("data-db-0");
    }

    @Test
    void theStatefulSetGoesOnlyOnceItCanTakeNoClaimWithIt() {
        scene.templates.add(new Sighting.Template("data", Scene.size("1Gi"), null, List.of()));
        scene.keepsClaims = false;
        assertThat(scene.claim(1, true).send(removed(2, KEEP)).next()).isEqualTo(act(new Action.Scale(1)));
        scene.keepsClaims = true;
        scene.acknowledged = false;
        assertThat(scene.told().status()).isEqualTo(Status.TERMINATING);
        scene.acknowledged = true;
        assertThat(scene.next()).isEqualTo(act(new Action.DisownClaim("data-db-1")));
        scene.claims.removeLast();
        assertThat(((Decision.Act) scene.next()).actions()).startsWith(new Action.Delete(Part.STATEFUL_SET));
    }

    @Test
    void aDestroyedModelsClaimsAreLeftToTheUndertaker() {
        scene.model = ALIVE.with(new ModelLife(1, MODEL, true, ModelStorage.DESTROY, 0), true);
        assertThat(scene.emptied().report().retainedVolumes()).hasSize(1);
    }

    @Test
    void objectsThatAppearAfterARemovalAreSwept() {
        scene.send(removed(2, KEEP)).emptied().at(Stage.ABSENT).part(Part.SECRET, Presence.OUTDATED);
        assertThat(scene.next()).isEqualTo(act(new Action.Delete(Part.SECRET)));
    }
}
