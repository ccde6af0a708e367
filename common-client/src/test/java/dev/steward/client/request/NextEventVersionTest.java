package dev.steward.client.request;

import static dev.steward.client.SampleReadModelFixture.NOW;
import static dev.steward.client.SampleReadModelFixture.desired;
import static dev.steward.client.SampleReadModelFixture.removed;
import static dev.steward.client.SampleReadModelFixture.scaled;
import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.events.report.ApplicationStatus.Status.WAITING;
import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.client.ReceivedKafkaRecord;
import dev.steward.client.SampleReadModelFixture;
import dev.steward.events.EventLimits;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.UnitDead;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Phase;
import dev.steward.events.value.UnitName;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NextEventVersionTest {
    private final SampleReadModelFixture shop = new SampleReadModelFixture().deployed();
    private final ChangeRequestFactory requests = new ChangeRequestFactory(NOW);

    @Test
    void aVersionIsOneAboveThoseOfASenderWhoCounts() {
        shop.addEvents(
                scaled(2, 2), scaled(3, 3), new UnitDead(SampleReadModelFixture.UUID, new UnitName("db/2"), 90, null));

        assertThat(version(requests.scale(shop.db(), 5))).isEqualTo(4);
    }

    @Test
    void aVersionIsAboveEveryLaneAndEveryReportOfItsSubjectAlone() {
        shop.addEvents(
                scaled(50, 2),
                new MigrationPhaseChanged(
                        SampleReadModelFixture.UUID, 7, new MigrationId("m"), Phase.ABORT, null, null));
        assertThat(version(requests.release(shop.model()))).isEqualTo(8);

        shop.addModelReport(Map.of("created", 1L, "resources", 20L), ModelStatus.Status.AVAILABLE, null);
        assertThat(version(requests.release(shop.model()))).isEqualTo(21);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aParkedEventIsIgnored(boolean letterIsReadFirst) {
        ReceivedKafkaRecord event = shop.record(scaled(900, 5));
        List<ReceivedKafkaRecord> records = List.of(event, shop.letter(event, "It could not be stored"));
        (letterIsReadFirst ? records.reversed() : records).forEach(shop.readModel::add);

        assertThat(requests.scale(shop.db(), 5).events()).containsExactly(scaled(2, 5));
    }

    @Test
    void ofTwoEventsWithOneVersionTheOneThatWasNotParkedWins() {
        ReceivedKafkaRecord first = shop.record(scaled(2, 5));
        shop.readModel.add(first);
        shop.addEvents(scaled(2, 7));
        assertThat(shop.db().hasVersionConflict(scaled(2, 7))).isTrue();

        shop.readModel.add(shop.letter(first, "It was already received with different data"));

        assertThat(shop.db().hasVersionConflict(scaled(2, 7))).isFalse();
        assertThat(shop.db().wantedScale()).isEqualTo(7);
    }

    @Test
    void aStoredVersionAtTheLimitDoesNotBlockTheOtherLanes() {
        shop.addModelReport(
                Map.of("created", 1L, "resources", EventLimits.VERSION), ModelStatus.Status.AVAILABLE, null);

        assertThat(version(requests.destroy(shop.model(), null, null))).isEqualTo(2);
    }

    @Test
    void aRequestHasFinishedOnlyOnASettledReportOfItsOwnVersion() {
        WaitCondition condition = send(desired(2, 3));
        assertThat(condition.state()).isEqualTo(WaitCondition.State.PENDING);

        shop.addApplicationReport(2, WAITING, "UnitsNotReady");
        assertThat(condition.state()).isEqualTo(WaitCondition.State.PENDING);

        shop.addApplicationReport(2, ACTIVE, null);
        assertThat(condition.state()).isEqualTo(WaitCondition.State.REACHED);
    }

    @Test
    void aReportOfAHigherVersionMeansThatTheRequestWasOvertaken() {
        WaitCondition condition = send(desired(2, 3));

        shop.addEvents(scaled(3, 1)).addApplicationReport(3, ACTIVE, null);
        assertThat(condition.state()).isEqualTo(WaitCondition.State.OVERTAKEN);
        assertThat(condition.overtaken())
                .hasMessageContaining("version 2, was overtaken in part by: scaled to 1 (version 3)");

        shop.addEvents(desired(4, null));
        assertThat(condition.overtaken()).hasMessageContaining("overtaken wholly by: desired");
    }

    @Test
    void anEventOfTheSameVersionOvertakesOnlyWhereItWins() {
        WaitCondition withScale = send(desired(2, 3));
        WaitCondition scale = send(scaled(2, 1));
        shop.addApplicationReport(2, ACTIVE, null);
        assertThat(withScale.state()).isEqualTo(WaitCondition.State.OVERTAKEN);
        assertThat(scale.state()).isEqualTo(WaitCondition.State.REACHED);

        WaitCondition withoutScale = send(desired(3, null));
        shop.addEvents(scaled(3, 2)).addApplicationReport(3, ACTIVE, null);
        assertThat(withoutScale.state()).isEqualTo(WaitCondition.State.REACHED);

        shop.addEvents(removed(3, KEEP)).addApplicationReport(3, REMOVED, null);
        assertThat(withoutScale.overtaken()).hasMessageContaining("overtaken wholly by: removed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoRemovalsWithOneVersionTheOneThatKeepsTheDataWinsWithoutAConflict(boolean keepComesFirst) {
        List<Event> events = List.of(removed(2, KEEP), removed(2, DESTROY));
        (keepComesFirst ? events : events.reversed()).forEach(shop::addEvents);
        shop.addApplicationReport(2, REMOVED, null);

        assertThat(events).noneMatch(shop.db()::hasVersionConflict);
        assertThat(WaitCondition.applicationRemoved(shop.db(), removed(2, KEEP)).state())
                .isEqualTo(WaitCondition.State.REACHED);
        assertThat(WaitCondition.applicationRemoved(shop.db(), removed(2, DESTROY))
                        .state())
                .isEqualTo(WaitCondition.State.OVERTAKEN);
    }

    @Test
    void aDefinitionThatAnotherNameHasOverruledFails() {
        var overruled = new ModelCreated(SampleReadModelFixture.UUID, 1, new ModelName("other"), false, null, null);
        shop.addEvents(overruled);

        assertThat(shop.model().hasVersionConflict(overruled)).isFalse();
        assertThat(WaitCondition.modelAvailable(shop.model(), overruled).state())
                .isEqualTo(WaitCondition.State.FAILED);
    }

    private WaitCondition send(Event event) {
        shop.addEvents(event);
        return WaitCondition.applicationActive(shop.db(), event);
    }

    private static long version(ChangeRequest change) {
        return change.events().getFirst().version();
    }
}
