package dev.steward.provisioner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationStorage;
import org.junit.jupiter.api.Test;

class ExpiryTest {
    private final Scene scene = new Scene(1);

    @Test
    void aRunningOrHalfRemovedApplicationKeepsItsSpecification() {
        assertThat(expired()).isEqualTo(scene.application);

        scene.send(Given.removed(2, ApplicationStorage.KEEP)).next();
        assertThat(scene.application.expiring(scene.model, new Memory(scene.progress, null)))
                .isEqualTo(scene.application);
    }

    @Test
    void aRemovedOneLeavesATombstoneThatReportsTheSameAndThatNoReplayChanges() {
        ApplicationStatus removed =
                scene.send(Given.removed(2, ApplicationStorage.KEEP)).emptied().report();

        scene.application = expired();

        assertThat(Json.write(scene.application)).doesNotContain("containers");
        assertThat(scene.application.with(Given.desired(1, 1))).isEqualTo(scene.application);
        assertThat(scene.report()).isEqualTo(removed);
        assertThat(scene.send(Given.desired(3, 1)).application.specification()).isNotNull();
    }

    @Test
    void oneWhoseModelCameTooLateSaysSoAndAnOlderRemovalErasesNothing() {
        scene.model = Model.UNKNOWN;
        scene.send(Given.removed(2, ApplicationStorage.DESTROY), Given.desired(3, 1))
                .at(Stage.ABSENT);
        scene.application = expired();

        scene.model = Given.ALIVE;

        assertThat(scene.claim(0, false).told().reason()).isEqualTo("Expired");
        assertThat(scene.report().observed()).containsEntry("application", 3L);
    }

    @Test
    void oneThatWasOnlyObservedIsStillNeverWrittenTo() {
        scene.want("\"statusOnly\": true")
                .send(Given.removed(9, ApplicationStorage.DESTROY))
                .claim(0, false);

        scene.application = expired();

        assertThat(scene.application.desired()).isNull();
        assertThat(scene.told().status()).isEqualTo(ApplicationStatus.Status.REMOVED);
    }

    private Application expired() {
        ApplicationStatus report = scene.report();
        return Json.read(
                Json.write(scene.application.expiring(scene.model, new Memory(scene.progress, report))),
                Application.class);
    }
}
