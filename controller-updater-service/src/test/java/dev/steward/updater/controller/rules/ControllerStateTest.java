package dev.steward.updater.controller.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Address;
import dev.steward.events.value.ControllerUuid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ControllerStateTest {
    private static final ControllerUuid CONTROLLER = new ControllerUuid("7b9d2c64-1e3f-4a58-8c07-5d6e4f3a2b19");
    private static final Address GIVEN = new Address("192.0.2.1");
    private static final Address A = new Address("192.0.2.2");
    private static final Address B = new Address("192.0.2.3");

    private static final Instant NOW = Instant.parse("2027-01-04T09:00:00Z");

    private final ExternalControllerAdded added;
    private final ControllerState moved;

    ControllerStateTest() throws IOException {
        added = new ExternalControllerAdded(
                CONTROLLER, 1, "east", List.of(GIVEN), Files.readString(Path.of("src/test/resources/ca.pem")));
        moved = ControllerState.NONE.forEvent(added).connected(GIVEN, List.of(A, B), NOW);
    }

    @Test
    void reorderedOrEmptyAddressesAreIgnoredButARemovedAddressIsNot() {
        assertThat(moved.connected(GIVEN, List.of(B, A), NOW)).isEqualTo(moved);
        assertThat(moved.connected(GIVEN, List.of(), NOW)).isEqualTo(moved);
        assertThat(moved.connected(GIVEN, List.of(B), NOW).addresses()).containsExactly(B);
    }

    @Test
    void theLastConnectedAddressAndTheEventsAddressesStayAsFallbacks() {
        ControllerState movedOn = moved.connected(A, List.of(B), NOW);

        assertThat(movedOn.toDial(added).addresses()).containsExactly(B, A, GIVEN);
        assertThat(movedOn.failed(Reason.WRONG_CONTROLLER, "").toDial(added).addresses())
                .containsExactly(A, GIVEN, B);
    }

    @Test
    void theConnectionMovesOnlyWhenANewListLacksItsAddress() {
        assertThat(moved.connected(A, List.of(B), NOW).hasMovedSince(moved)).isTrue();
        assertThat(moved.connected(A, List.of(A), NOW).hasMovedSince(moved)).isFalse();
        assertThat(moved.connected(GIVEN, List.of(B, A), NOW).hasMovedSince(moved))
                .isFalse();
    }

    @Test
    void aControllerCannotCrowdOutTheSendersAddress() {
        List<Address> many = IntStream.range(1, 500)
                .mapToObj(port -> new Address("192.0.2.9:" + port))
                .toList();

        assertThat(moved.connected(A, many, NOW).toDial(added).addresses()).contains(GIVEN);
    }

    @Test
    void aRetryThatFailsForTheSameReasonChangesNothing() {
        ControllerState failed = moved.failed(Reason.CONTROLLER_UNREACHABLE, "refused");

        assertThat(failed.failed(Reason.CONTROLLER_UNREACHABLE, "timed out")).isEqualTo(failed);
        assertThat(failed.message()).isEqualTo("refused. It last answered at 2027-01-04T09:00:00Z");
        assertThat(failed.addresses()).containsExactly(A, B);
    }

    @Test
    void aNewerEventReplacesTheAdvertisedAddresses() {
        var again = new ExternalControllerAdded(CONTROLLER, 2, "east", List.of(GIVEN), added.caCert());

        assertThat(report(DesiredJujuController.NONE.with(added)).addresses()).containsExactly(A, B);
        assertThat(report(DesiredJujuController.NONE.with(again).with(added)).addresses())
                .containsExactly(GIVEN);
    }

    @Test
    void aRemovalWinsOverAnAdditionThatIsNotNewer() {
        DesiredJujuController desired = DesiredJujuController.NONE
                .with(new ExternalControllerRemoved(CONTROLLER, 1))
                .with(added);

        assertThat(report(desired).status()).isEqualTo(Status.REMOVED);
    }

    private ExternalControllerStatus report(DesiredJujuController desired) {
        return JujuControllerReportPlanner.plan(CONTROLLER, desired, moved);
    }
}
