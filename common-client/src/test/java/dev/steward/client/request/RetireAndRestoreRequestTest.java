package dev.steward.client.request;

import static dev.steward.client.SampleReadModelFixture.NOW;
import static dev.steward.client.SampleReadModelFixture.UUID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.client.SampleReadModelFixture;
import dev.steward.client.readmodel.EventHistory;
import dev.steward.client.request.WaitCondition.State;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Warning;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RetireAndRestoreRequestTest {
    private static final Duration MONTH = Duration.ofDays(30);
    private static final Instant END = NOW.plus(MONTH);

    private final SampleReadModelFixture shop = new SampleReadModelFixture().deployed();
    private final ChangeRequestFactory requests = new ChangeRequestFactory(NOW);

    @Test
    void aLaterChoiceKeepsTheTimeAndOnlyADelayOfZeroEndsIt() {
        retire(null);

        assertThat(requests.destroy(shop.model(), null, null).events()).isEmpty();
        assertThat(requests.destroy(shop.model(), ModelStorage.DESTROY, MONTH).events())
                .containsExactly(new ModelDying(UUID, 3, true, MONTH, ModelStorage.DESTROY, null, END));
        assertThat(requests.destroy(shop.model(), null, null, Duration.ZERO).events())
                .containsExactly(new ModelDying(UUID, 3, false, null, null, null, NOW));
    }

    @Test
    void aRetirementFailsIfAnEarlierDestroyWasAcceptedFirst() {
        WaitCondition retired =
                send(requests.destroy(shop.model(), ModelStorage.DESTROY, null, Duration.ofDays(365_000)));
        report(2, Status.REMOVED, null);

        assertThat(retired.state()).isEqualTo(State.FAILED);
    }

    @Test
    void aDestroyThatIsBlockedAfterItsAcceptanceCannotBePutOff() {
        send(requests.destroy(shop.model(), null, null));
        shop.addModelReport(
                Map.of("dying", 2L),
                Status.BLOCKED,
                "StorageChoiceNeeded",
                List.of(),
                null,
                List.of(new Warning("DestroyAccepted", "", NOW)));

        assertThatThrownBy(() -> requests.destroy(shop.model(), ModelStorage.DESTROY, null, MONTH))
                .hasMessageContaining("too late");
    }

    @Test
    void theReportKeepsTheTimeIfTheEventIsMissing() {
        report(2, Status.RETIRED, END);

        assertThat(requests.destroy(shop.model(), ModelStorage.DESTROY, null).events())
                .containsExactly(new ModelDying(UUID, 3, false, null, ModelStorage.DESTROY, null, END));
    }

    @Test
    void theChoicesOfAWithdrawnDestroyDoNotComeBack() {
        send(requests.destroy(shop.model(), ModelStorage.DESTROY, MONTH, MONTH));
        send(requests.restore(shop.model()));

        assertThat(requests.destroy(shop.model(), null, null).events())
                .containsExactly(new ModelDying(UUID, 4, false, null, null, null, null));
    }

    @Test
    void aPlainDestroyThatTheOperatorHasRetiredEndsThereWithTheReportedTime() {
        WaitCondition destroyed = send(requests.destroy(shop.model(), ModelStorage.DESTROY, null));
        report(2, Status.RETIRED, END);

        assertThat(destroyed.state()).isEqualTo(State.REACHED);
        assertThat(shop.model().destroy().retiredUntil()).contains(END);
    }

    @Test
    void aRestoreEndsOnlyOnceTheModelIsAvailableAndItsApplicationsRunAgain() {
        retire(ModelStorage.DESTROY);
        WaitCondition restored = send(requests.restore(shop.model()));
        assertThat(restored.state()).isEqualTo(State.PENDING);

        report(3, Status.WAITING, null);
        assertThat(restored.state()).as("on an active report from before").isEqualTo(State.PENDING);
        shop.addApplicationReport(1, ApplicationStatus.Status.SUSPENDED, null);
        report(3, Status.AVAILABLE, null);
        assertThat(restored.state()).as("on a suspended report from before").isEqualTo(State.PENDING);

        shop.addApplicationReport(1, ApplicationStatus.Status.ACTIVE, null);
        assertThat(restored.state()).isEqualTo(State.REACHED);
    }

    @Test
    void aRestoredModelTakesChangesAlthoughItsReportHasObservedTheDyingLane() {
        send(requests.destroy(shop.model(), null, null));
        shop.addModelReport(Map.of("dying", 2L), Status.BLOCKED, "StorageChoiceNeeded");
        assertThatThrownBy(() -> requests.scale(shop.db(), 2)).hasMessageContaining("`steward restore shop`");

        send(requests.restore(shop.model()));
        assertThat(requests.scale(shop.db(), 2).action()).isEqualTo("scaled to 2");
        report(3, Status.AVAILABLE, null);
        assertThat(requests.scale(shop.db(), 2).action()).isEqualTo("scaled to 2");
        assertThat(requests.restore(shop.model()).events()).isEmpty();
    }

    @Test
    void aRestoreAfterAcceptanceFailsAndLeavesTheDestroyStanding() {
        retire(ModelStorage.RELEASE);
        WaitCondition restored = send(requests.restore(shop.model()));
        report(3, Status.DESTROYING, null);

        assertThat(restored.state()).isEqualTo(State.FAILED);
        assertThatThrownBy(() -> requests.restore(shop.model())).hasMessageContaining("too late");
        assertThatThrownBy(() -> requests.destroy(shop.model(), null, null, MONTH))
                .hasMessageContaining("too late");
        assertThatThrownBy(() -> requests.scale(shop.db(), 2)).hasMessageContaining("is being destroyed");

        WaitCondition destroyed = send(requests.destroy(shop.model(), null, null));
        report(3, Status.REMOVED, null);
        assertThat(destroyed.state()).isEqualTo(State.REACHED);
    }

    @Test
    void theWarningShowsThatARestoreWasTooLateWhateverTheStatus() {
        retire(ModelStorage.RELEASE);
        send(requests.restore(shop.model()));
        shop.addModelReport(
                Map.of("dying", 3L),
                Status.BLOCKED,
                "MigrationLock",
                List.of(),
                null,
                List.of(new Warning("RestoreTooLate", "", NOW)));

        assertThatThrownBy(() -> requests.restore(shop.model())).hasMessageContaining("too late");
    }

    @Test
    void aRestoreWinsOverADestroyOfTheSameVersion() {
        WaitCondition destroyed = send(requests.destroy(shop.model(), null, null));
        shop.addEvents(new ModelRestored(UUID, 2));
        report(2, Status.AVAILABLE, null);

        assertThat(destroyed.state()).isEqualTo(State.OVERTAKEN);
        assertThat(shop.model().isDying()).isFalse();
        assertThat(EventHistory.of(shop.model().timeline(), List.of(), shop.readModel, NOW))
                .filteredOn(entry -> entry.overtaken() != null)
                .extracting(EventHistory.Entry::type)
                .containsExactly("steward.model.dying");
    }

    @Test
    void aRetiredModelIsNotResumedAndStaysSuspendedAfterARestore() {
        shop.addEvents(new ModelStateChanged(UUID, 1, ModelRunState.SUSPENDED));
        retire(ModelStorage.DESTROY);
        assertThatThrownBy(() -> requests.changeState(shop.model(), ModelRunState.RUNNING))
                .hasMessageContaining("`steward restore shop`");

        ChangeRequest restore = requests.restore(shop.model());
        WaitCondition restored = send(restore);
        shop.addModelReport(Map.of("state", 1L, "dying", 3L), Status.SUSPENDED, null);

        assertThat(restore.action()).contains("it stays suspended until `steward resume shop`");
        assertThat(restored.state()).isEqualTo(State.REACHED);
    }

    @Test
    void aChangeToARetiredModelIsStored() {
        retire(ModelStorage.DESTROY);

        assertThat(requests.scale(shop.db(), 2).action()).contains("stored", "`steward restore shop`");
    }

    private void retire(ModelStorage storage) {
        send(requests.destroy(shop.model(), storage, null, MONTH));
        report(2, Status.RETIRED, END);
    }

    private void report(long dying, Status status, Instant deadline) {
        shop.addModelReport(Map.of("created", 1L, "dying", dying), status, null, List.of(), deadline, List.of());
    }

    private WaitCondition send(ChangeRequest change) {
        change.events().forEach(shop::addEvents);
        return change.conditions().getFirst();
    }
}
