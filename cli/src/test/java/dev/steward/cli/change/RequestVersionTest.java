package dev.steward.cli.change;

import static dev.steward.cli.Shop.NOW;
import static dev.steward.cli.Shop.desired;
import static dev.steward.cli.Shop.removed;
import static dev.steward.cli.Shop.scaled;
import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.events.report.ApplicationStatus.Status.WAITING;
import static dev.steward.events.value.ApplicationStorage.DESTROY;
import static dev.steward.events.value.ApplicationStorage.KEEP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.cli.Shop;
import dev.steward.cli.file.Item;
import dev.steward.client.ReceivedRecord;
import dev.steward.events.Limits;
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

class RequestVersionTest {
    private final Shop shop = new Shop().deployed();
    private final Requests requests = new Requests(NOW);

    @Test
    void aVersionIsOneAboveThoseOfASenderWhoCounts() {
        shop.sees(scaled(2, 2), scaled(3, 3), new UnitDead(Shop.UUID, new UnitName("db/2"), 90, null));

        assertThat(version(requests.scale(shop.db(), 5))).isEqualTo(4);
    }

    @Test
    void aVersionIsAboveEveryLaneAndEveryReportOfItsSubjectAlone() {
        shop.sees(
                scaled(50, 2), new MigrationPhaseChanged(Shop.UUID, 7, new MigrationId("m"), Phase.ABORT, null, null));
        assertThat(version(requests.release(shop.model()))).isEqualTo(8);

        shop.reportsModel(Map.of("created", 1L, "resources", 20L), ModelStatus.Status.AVAILABLE, null);
        assertThat(version(requests.release(shop.model()))).isEqualTo(21);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aParkedEventCountsForNothing(boolean letterIsReadFirst) {
        ReceivedRecord event = shop.record(scaled(900, 5));
        List<ReceivedRecord> records = List.of(event, shop.letter(event, "It could not be stored"));
        (letterIsReadFirst ? records.reversed() : records).forEach(shop.world::note);

        assertThat(requests.scale(shop.db(), 5).events()).containsExactly(scaled(2, 5));
    }

    @Test
    void ofTwoEventsWithOneVersionTheOneThatWasNotParkedStands() {
        ReceivedRecord first = shop.record(scaled(2, 5));
        shop.world.note(first);
        shop.sees(scaled(2, 7));
        assertThat(shop.db().hasRivalOf(scaled(2, 7))).isTrue();

        shop.world.note(shop.letter(first, "It was already received with different data"));

        assertThat(shop.db().hasRivalOf(scaled(2, 7))).isFalse();
        assertThat(shop.db().wantedScale()).isEqualTo(7);
    }

    @Test
    void aStoredVersionWithoutRoomDoesNotHoldTheOtherLanes() {
        shop.reportsModel(Map.of("created", 1L, "resources", Limits.VERSION), ModelStatus.Status.AVAILABLE, null);

        assertThat(version(requests.destroy(shop.model(), null, null))).isEqualTo(2);
    }

    @Test
    void aSpecificationThatExpiredIsSentAgain() {
        shop.reports(1, WAITING, "Expired");
        List<Item> file = List.of(new Item.ApplicationDefinition("file:1", "shop", desired(1, 1)));

        assertThat(version(Applying.changes(file, shop.world, NOW).getFirst())).isEqualTo(2);
    }

    @Test
    void aRequestHasFinishedOnlyOnASettledReportOfItsOwnVersion() {
        Goal goal = send(desired(2, 3));
        assertThat(goal.state()).isEqualTo(Goal.State.PENDING);

        shop.reports(2, WAITING, "UnitsNotReady");
        assertThat(goal.state()).isEqualTo(Goal.State.PENDING);

        shop.reports(2, ACTIVE, null);
        assertThat(goal.state()).isEqualTo(Goal.State.REACHED);
    }

    @Test
    void aReportOfAHigherVersionMeansThatTheRequestWasOvertaken() {
        Goal goal = send(desired(2, 3));

        shop.sees(scaled(3, 1)).reports(3, ACTIVE, null);
        assertThat(goal.state()).isEqualTo(Goal.State.OVERTAKEN);
        assertThat(goal.overtaken())
                .hasMessageContaining("version 2, was overtaken in part by: scaled to 1 (version 3)");

        shop.sees(desired(4, null));
        assertThat(goal.overtaken()).hasMessageContaining("overtaken wholly by: desired");
    }

    @Test
    void anEventOfTheSameVersionOvertakesOnlyWhereItWins() {
        Goal withScale = send(desired(2, 3));
        Goal scale = send(scaled(2, 1));
        shop.reports(2, ACTIVE, null);
        assertThat(withScale.state()).isEqualTo(Goal.State.OVERTAKEN);
        assertThat(scale.state()).isEqualTo(Goal.State.REACHED);

        Goal withoutScale = send(desired(3, null));
        shop.sees(scaled(3, 2)).reports(3, ACTIVE, null);
        assertThat(withoutScale.state()).isEqualTo(Goal.State.REACHED);

        shop.sees(removed(3, KEEP)).reports(3, REMOVED, null);
        assertThat(withoutScale.overtaken()).hasMessageContaining("overtaken wholly by: removed");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void ofTwoRemovalsWithOneVersionTheOneThatKeepsTheDataStandsWithNoLetterToWaitFor(boolean keepComesFirst) {
        List<Event> events = List.of(removed(2, KEEP), removed(2, DESTROY));
        (keepComesFirst ? events : events.reversed()).forEach(shop::sees);
        shop.reports(2, REMOVED, null);

        assertThat(events).noneMatch(shop.db()::hasRivalOf);
        assertThat(Goal.removed(shop.db(), removed(2, KEEP)).state()).isEqualTo(Goal.State.REACHED);
        assertThat(Goal.removed(shop.db(), removed(2, DESTROY)).state()).isEqualTo(Goal.State.OVERTAKEN);
    }

    @Test
    void aDefinitionThatAnotherNameHasOverruledFails() {
        var overruled = new ModelCreated(Shop.UUID, 1, new ModelName("other"), false, null, null);
        shop.sees(overruled);

        assertThat(shop.model().hasRivalOf(overruled)).isFalse();
        assertThat(Goal.available(shop.model(), overruled).state()).isEqualTo(Goal.State.FAILED);
    }

    private Goal send(Event event) {
        shop.sees(event);
        return Goal.active(shop.db(), event);
    }

    private static long version(Change change) {
        return change.events().getFirst().version();
    }
}
