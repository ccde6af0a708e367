package dev.steward.updater.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.events.value.ControllerUuid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ContactTest {
    private static final ControllerUuid PEER = new ControllerUuid("7b9d2c64-1e3f-4a58-8c07-5d6e4f3a2b19");
    private static final Address GIVEN = new Address("192.0.2.1");
    private static final Address A = new Address("192.0.2.2");
    private static final Address B = new Address("192.0.2.3");

    private final ExternalControllerAdded added;
    private final Contact moved;

    ContactTest() throws IOException {
        added = new ExternalControllerAdded(
                PEER, 1, "east", List.of(GIVEN), Files.readString(Path.of("src/test/resources/ca.pem")));
        moved = Contact.NONE.under(added).connected(GIVEN, List.of(A, B));
    }

    @Test
    void aReorderOrAnEmptyListChangesNothingAndARemovalDoes() {
        assertThat(moved.connected(GIVEN, List.of(B, A))).isEqualTo(moved);
        assertThat(moved.connected(GIVEN, List.of())).isEqualTo(moved);
        assertThat(moved.connected(GIVEN, List.of(B)).addresses()).containsExactly(B);
    }

    @Test
    void theAddressThatWorkedAndTheSendersStayAsFallbacks() {
        assertThat(moved.connected(A, List.of(B)).toDial(added).addresses()).containsExactly(A, B, GIVEN);
    }

    @Test
    void aControllerCannotCrowdOutTheSendersAddress() {
        List<Address> many = IntStream.range(1, 500)
                .mapToObj(port -> new Address("192.0.2.9:" + port))
                .toList();

        assertThat(moved.connected(A, many).toDial(added).addresses()).contains(GIVEN);
    }

    @Test
    void aRetryThatFailsAlikeBringsNothingNew() {
        Contact failed = moved.failed(Status.UNREACHABLE, "ControllerUnreachable", "refused");

        assertThat(failed.failed(Status.UNREACHABLE, "ControllerUnreachable", "timed out"))
                .isEqualTo(failed);
        assertThat(failed.addresses()).containsExactly(A, B);
    }

    @Test
    void aNewerEventOverridesWhatWasLearnt() {
        var again = new ExternalControllerAdded(PEER, 2, "east", List.of(GIVEN), added.caCert());

        assertThat(Peer.UNKNOWN.with(added).report(PEER, moved).addresses()).containsExactly(A, B);
        assertThat(Peer.UNKNOWN.with(again).with(added).report(PEER, moved).addresses())
                .containsExactly(GIVEN);
    }

    @Test
    void aRemovalStandsAgainstAnAdditionThatIsNotNewer() {
        Peer peer = Peer.UNKNOWN.with(new ExternalControllerRemoved(PEER, 1)).with(added);

        assertThat(peer.report(PEER, moved).status()).isEqualTo(Status.REMOVED);
    }
}
