package dev.steward.sandbox.juju;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.value.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tests ports and password hashes. The protocol is tested with the client, in common-juju. */
class StandInControllerTest {
    @Test
    void aPasswordHashIsTheFirst18BytesOfItsSha512() {
        // SHA-512("abc") begins ddaf35a193617abacc417349ae20413112e6 (FIPS 180).
        assertThat(StandInController.passwordHash("abc")).isEqualTo("3a81oZNherrMQXNJriBBMRLm");
    }

    @Test
    void itListensOnLoopbackUnlessStartedElsewhere() {
        try (var controller = StandInController.start()) {
            assertThat(List.of(controller.details().addresses().getFirst(), controller.listen()))
                    .allMatch(address -> InetAddress.ofLiteral(address.host()).isLoopbackAddress());
        }
    }

    @Test
    void aNewPortIsNotAdvertisedUntilAsked() {
        try (var controller = StandInController.start()) {
            Address second = controller.listen();
            assertThat(controller.details().addresses()).hasSize(1).doesNotContain(second);

            controller.advertise(List.of(second));
            assertThat(controller.details().addresses()).containsExactly(second);
        }
    }

    @Test
    void closingAPortDropsOnlyItsOwnConnectionsEvenWhileSilent() throws IOException {
        try (var controller = StandInController.start()) {
            controller.goSilent();
            Address first = controller.listen();
            Address second = controller.listen();
            try (var dropped = new Socket(first.host(), first.port());
                    var _ = new Socket(second.host(), second.port())) {
                await().until(() -> controller.connections() == 2);

                controller.stopListening(first);

                dropped.setSoTimeout(30_000);
                assertThat(dropped.getInputStream().read()).isEqualTo(-1);
                assertThat(controller.connections()).isEqualTo(1);
            }
        }
    }
}
