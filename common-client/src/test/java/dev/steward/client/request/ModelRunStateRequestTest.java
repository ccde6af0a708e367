package dev.steward.client.request;

import static dev.steward.client.SampleReadModelFixture.NOW;
import static dev.steward.client.SampleReadModelFixture.UUID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.client.SampleReadModelFixture;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.request.WaitCondition.State;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelRunState;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelRunStateRequestTest {
    private final SampleReadModelFixture shop = new SampleReadModelFixture().deployed();
    private final ChangeRequestFactory requests = new ChangeRequestFactory(NOW);

    @ParameterizedTest
    @CsvSource({"PAUSED, PAUSED", "SUSPENDED, SUSPENDED"})
    void aStateIsSentOnceAndReachedWhenItIsReported(ModelRunState state, Status status) {
        WaitCondition condition = send(requests.changeState(shop.model(), state));
        report(2, Status.WAITING, null);
        assertThat(condition.state()).isEqualTo(State.PENDING);

        report(2, status, null);
        assertThat(condition.state()).isEqualTo(State.REACHED);
        assertThat(requests.changeState(shop.model(), state).events()).isEmpty();
        assertThat(HealthLevel.of(shop.model().status().orElseThrow())).isEqualTo(HealthLevel.IDLE);
    }

    @Test
    void aRunningModelNeedsNoResumeAndNoRestore() {
        for (ChangeRequest change :
                List.of(requests.changeState(shop.model(), ModelRunState.RUNNING), requests.restore(shop.model()))) {
            assertThat(change.events()).isEmpty();
            assertThat(send(change).state()).isEqualTo(State.REACHED);
        }
    }

    @Test
    void aChangeToASuspendedModelIsStoredAndNeverCalledRunning() {
        send(requests.changeState(shop.model(), ModelRunState.SUSPENDED));
        ChangeRequest scale = requests.scale(shop.db(), 2);
        WaitCondition scaled = send(scale);
        assertThat(scale.action()).contains("stored", "`steward resume shop`");
        assertThat(scaled.state()).isEqualTo(State.PENDING);

        shop.addApplicationReport(2, ApplicationStatus.Status.SUSPENDED, null);
        assertThat(scaled.state()).isEqualTo(State.STORED);

        WaitCondition removed = send(requests.remove(shop.db(), null));
        shop.addApplicationReport(3, ApplicationStatus.Status.SUSPENDED, null);
        assertThat(removed.state()).isEqualTo(State.STORED);
    }

    @Test
    void aResumeWaitsForTheChangesThatWereStored() {
        send(requests.changeState(shop.model(), ModelRunState.PAUSED));
        send(requests.scale(shop.db(), 2));
        WaitCondition resumed = send(requests.changeState(shop.model(), ModelRunState.RUNNING));
        report(3, Status.AVAILABLE, null);
        assertThat(resumed.state()).as("on an active report from before").isEqualTo(State.PENDING);

        shop.addApplicationReport(2, ApplicationStatus.Status.WAITING, "ModelPaused");
        assertThat(resumed.state()).isEqualTo(State.PENDING);
        shop.addApplicationReport(2, ApplicationStatus.Status.BLOCKED, "FieldImmutable");
        assertThat(resumed.state()).isEqualTo(State.FAILED);
        shop.addApplicationReport(2, ApplicationStatus.Status.ACTIVE, null);
        assertThat(resumed.state()).isEqualTo(State.REACHED);
    }

    @Test
    void aSuspensionThatStewardCannotCarryOutEndsTheWait() {
        WaitCondition suspended = send(requests.changeState(shop.model(), ModelRunState.SUSPENDED));
        report(2, Status.WAITING, "Suspending");
        shop.addApplicationReport(1, ApplicationStatus.Status.BLOCKED, "NotSuspendable");

        assertThat(suspended.state()).isEqualTo(State.FAILED);
    }

    @Test
    void aReleasedModelIsRefused() {
        shop.addEvents(new ModelReleased(UUID, 2));

        assertThatThrownBy(() -> requests.changeState(shop.model(), ModelRunState.PAUSED))
                .hasMessageContaining("released");
        assertThatThrownBy(() -> requests.restore(shop.model())).hasMessageContaining("released");
    }

    private void report(long state, Status status, String reason) {
        shop.addModelReport(Map.of("created", 1L, "state", state), status, reason);
    }

    private WaitCondition send(ChangeRequest change) {
        change.events().forEach(shop::addEvents);
        return change.conditions().getFirst();
    }
}
