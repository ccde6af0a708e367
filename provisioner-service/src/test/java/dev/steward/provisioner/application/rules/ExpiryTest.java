package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.model.rules.DesiredModel;
import org.junit.jupiter.api.Test;

class ExpiryTest {
    private final Scene scene = new Scene(1);

    @Test
    void aRunningOrHalfRemovedApplicationKeepsItsSpecification() {
        assertThat(expired()).isEqualTo(scene.events);

        scene.send(Given.removed(2, ApplicationStorage.KEEP)).next();
        assertThat(scene.events.expiring(scene.model, ApplicationState.NONE.with(scene.progress)))
                .isEqualTo(scene.events);
    }

    @Test
    void aRemovedOneLeavesATombstoneThatReportsTheSameAndThatNoReplayChanges() {
        ApplicationStatus removed =
                scene.send(Given.removed(2, ApplicationStorage.KEEP)).emptied().report();

        scene.events = expired();

        assertThat(Json.write(scene.events)).doesNotContain("containers");
        assertThat(scene.events.with(Given.desired(1, 1))).isEqualTo(scene.events);
        assertThat(scene.report()).isEqualTo(removed);
        assertThat(scene.send(Given.desired(3, 1)).events.specification()).isNotNull();
    }

    @Test
    void anApplicationWhoseModelCameTooLateReportsExpiredAndAnOlderRemovalErasesNothing() {
        scene.model = DesiredModel.UNKNOWN;
        scene.send(Given.removed(2, ApplicationStorage.DESTROY), Given.desired(3, 1))
                .at(Stage.ABSENT);
        scene.events = expired();

        scene.model = Given.ALIVE;

        assertThat(scene.claim(0, false).report().reason()).isEqualTo("Expired");
        assertThat(scene.report().observed()).containsEntry("application", 3L);
    }

    @Test
    void anExpiredStatusOnlyApplicationIsStillNeverWrittenTo() {
        scene.want("\"statusOnly\": true")
                .send(Given.removed(9, ApplicationStorage.DESTROY))
                .emptied()
                .foreign(Scene.STATEFUL_SET);

        scene.events = expired();

        assertThat(scene.events.desired()).isNull();
        assertThat(scene.condition().status()).isEqualTo(ApplicationStatus.Status.REMOVED);
    }

    private ApplicationEvents expired() {
        ApplicationStatus report = scene.report();
        return Json.read(
                Json.write(scene.events.expiring(
                        scene.model, ApplicationState.NONE.with(scene.progress).with(report))),
                ApplicationEvents.class);
    }
}
