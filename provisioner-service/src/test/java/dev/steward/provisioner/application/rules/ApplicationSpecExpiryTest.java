package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.provisioner.model.rules.DesiredModel;
import org.junit.jupiter.api.Test;

class ApplicationSpecExpiryTest {
    private final ApplicationFixture app = new ApplicationFixture(1);

    @Test
    void aRunningOrHalfRemovedApplicationKeepsItsSpecification() {
        assertThat(expired()).isEqualTo(app.events);

        app.send(SampleApplicationEvents.removed(2, ApplicationStorage.KEEP)).next();
        assertThat(app.events.expiring(app.model, ApplicationState.NONE.with(app.progress)))
                .isEqualTo(app.events);
    }

    @Test
    void aRemovedOneLeavesATombstoneThatReportsTheSameAndThatNoReplayChanges() {
        ApplicationStatus removed = app.send(SampleApplicationEvents.removed(2, ApplicationStorage.KEEP))
                .emptied()
                .report();

        app.events = expired();

        assertThat(Json.write(app.events)).doesNotContain("containers");
        assertThat(app.events.with(SampleApplicationEvents.desired(1, 1))).isEqualTo(app.events);
        assertThat(app.report()).isEqualTo(removed);
        assertThat(app.send(SampleApplicationEvents.desired(3, 1)).events.specification())
                .isNotNull();
    }

    @Test
    void anApplicationWhoseModelCameTooLateReportsExpiredAndAnOlderRemovalErasesNothing() {
        app.model = DesiredModel.UNKNOWN;
        app.send(SampleApplicationEvents.removed(2, ApplicationStorage.DESTROY), SampleApplicationEvents.desired(3, 1))
                .at(ApplicationStage.ABSENT);
        app.events = expired();

        app.model = SampleApplicationEvents.ALIVE;

        assertThat(app.claim(0, false).report().reason()).isEqualTo("Expired");
        assertThat(app.report().observed()).containsEntry("application", 3L);
    }

    @Test
    void anExpiredStatusOnlyApplicationIsStillNeverWrittenTo() {
        app.want("\"statusOnly\": true")
                .send(SampleApplicationEvents.removed(9, ApplicationStorage.DESTROY))
                .emptied()
                .foreign(ApplicationFixture.STATEFUL_SET);

        app.events = expired();

        assertThat(app.events.desired()).isNull();
        assertThat(app.condition().status()).isEqualTo(ApplicationStatus.Status.REMOVED);
    }

    private LatestApplicationEvents expired() {
        ApplicationStatus report = app.report();
        return Json.read(
                Json.write(app.events.expiring(
                        app.model, ApplicationState.NONE.with(app.progress).with(report))),
                LatestApplicationEvents.class);
    }
}
