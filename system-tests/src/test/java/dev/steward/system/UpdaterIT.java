package dev.steward.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.sandbox.juju.StandInController;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UpdaterIT {
    @RegisterExtension
    final Suite suite = new Suite();

    @AutoClose
    private final StandInController peer = StandInController.start();

    private final Controller known = peer.details();

    @Test
    void aControllerIsStillFollowedAfterItsOldAddressHasClosed() {
        add(known.caCert());
        awaitReport(Status.CONNECTED, known.addresses());
        peer.advertise(List.of(peer.listen()));
        awaitReport(Status.CONNECTED, peer.details().addresses());

        peer.stopListening(known.addresses().getFirst());
        peer.advertise(List.of(peer.listen(), peer.listen()));

        awaitReport(Status.CONNECTED, peer.details().addresses());
        suite.platform().send(version -> new ExternalControllerRemoved(known.uuid(), version));
        awaitReport(Status.REMOVED, List.of());
        await().until(() -> peer.connections() == 0);
    }

    @Test
    void aWrongCertificateIsNamedAndANewEventPutsItRight() {
        try (var other = StandInController.start()) {
            add(other.details().caCert());
        }
        assertThat(awaitReport(Status.UNREACHABLE, known.addresses()).reason()).isEqualTo("WrongCertificate");

        add(known.caCert());
        assertThat(awaitReport(Status.CONNECTED, known.addresses()).caCert()).isEqualTo(known.caCert());

        peer.stopListening(known.addresses().getFirst());
        assertThat(awaitReport(Status.UNREACHABLE, known.addresses()).reason()).isEqualTo("ControllerUnreachable");
        suite.platform().send(version -> new ExternalControllerRemoved(known.uuid(), version));
    }

    private void add(String caCert) {
        suite.platform()
                .send(version -> new ExternalControllerAdded(known.uuid(), version, null, known.addresses(), caCert));
    }

    private ExternalControllerStatus awaitReport(Status status, List<Address> addresses) {
        return suite.platform()
                .await(
                        ExternalControllerStatus.class,
                        known.uuid(),
                        status + " at " + addresses,
                        report ->
                                report.status() == status && report.addresses().equals(addresses));
    }
}
