package dev.steward.system;
import dev.steward.events.report.Reason;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.sandbox.juju.StandInController;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UpdaterIT {
    @RegisterExtension
    final Suite suite = new Suite();

    @AutoClose
    private final Followed followed = Followed.start(suite.platform());

    private final StandInController peer = followed.peer();
    private final Controller given = followed.given();

    @AfterEach
    void aRemovedControllerIsLetGo() {
        followed.remove();
        await().until(() -> peer.connections() == 0);
    }

    @Test
    void aControllerIsFollowedToItsNewAddressAndKeepsItsCertificate() {
        AtomicInteger logins = count("Login");
        followed.add();
        followed.await(Status.CONNECTED);

        followed.move();
        await().until(() -> logins.get() == 2 && peer.connections() == 1);
        peer.stopListening(given.addresses().getFirst());
        followed.move();

        assertThat(followed.await(Status.CONNECTED).caCert()).isEqualTo(given.caCert());
        assertThat(reports()).noneMatch(report -> report.status() == Status.UNREACHABLE);
    }

    @Test
    void aReorderAndAnEmptyListBringNoReportAndARemovalDoes() {
        AtomicInteger reads = count("ControllerInfo");
        Address first = given.addresses().getFirst();
        Address second = peer.listen();
        peer.advertise(List.of(first, second));
        followed.add();
        followed.awaitAdvertised();
        int before = reports().size();

        for (List<Address> addresses : List.of(List.of(second, first), List.<Address>of())) {
            int read = reads.get();
            peer.advertise(addresses);
            await().until(() -> reads.get() > read);
        }
        peer.advertise(List.of(first));

        followed.awaitAdvertised();
        assertThat(reports()).hasSize(before + 1);
    }

    @Test
    void aControllerThatAdvertisesOnlyADeadAddressIsNotLost() {
        Address dead = peer.listen();
        peer.stopListening(dead);
        peer.advertise(List.of(dead));
        followed.add();
        followed.awaitAdvertised();

        followed.move();

        assertThat(reports()).noneMatch(report -> report.status() == Status.UNREACHABLE);
    }

    @Test
    void aWrongCertificateOrUuidIsNamedAndANewEventPutsItRight() {
        try (var other = StandInController.start()) {
            followed.add(other.details().caCert());
            assertThat(followed.await(Status.UNREACHABLE).reason()).isEqualTo(Reason.WRONG_CERTIFICATE.code());
            Controller impostor = other.details();
            suite.platform()
                    .send(version -> new ExternalControllerAdded(
                            given.uuid(), version, null, impostor.addresses(), impostor.caCert()));
            followed.await("another's UUID", report -> Reason.WRONG_CONTROLLER.matches(report.reason()));
        }

        followed.add();

        assertThat(followed.await(Status.CONNECTED).caCert()).isEqualTo(given.caCert());
    }

    @Test
    void removalStopsADialAndItsLateAnswerBringsNothingBack() {
        peer.goSilent();
        followed.add();
        await().until(() -> peer.connections() > 0);
        AtomicInteger logins = count("Login");

        followed.remove();
        peer.resume();

        await().until(() -> peer.connections() == 0);
        await().during(Duration.ofSeconds(1))
                .until(() -> peer.connections() == 0 && reports().getLast().status() == Status.REMOVED);
        assertThat(logins.get()).as("at most the dial that was under way").isLessThan(2);
    }

    @Test
    void aControllerWithoutTheFacadeIsAskedOnce() {
        var asked = new AtomicInteger();
        peer.intercept((request, reply) -> {
            if (request.path("request").asString().equals("WatchControllerInfo")) {
                asked.incrementAndGet();
                reply.put("error", "not offered").put("error-code", "not supported");
            }
            return Optional.of(reply.toString());
        });

        followed.add();

        followed.await(Status.UNSUPPORTED);
        await().during(Duration.ofSeconds(2)).until(() -> asked.get() == 1 && peer.connections() == 0);
    }

    private AtomicInteger count(String method) {
        var calls = new AtomicInteger();
        peer.intercept((request, reply) -> {
            if (request.path("request").asString().equals(method)) {
                calls.incrementAndGet();
            }
            return Optional.of(reply.toString());
        });
        return calls;
    }

    private List<ExternalControllerStatus> reports() {
        return suite.reportsAbout(given.uuid()).stream()
                .map(ExternalControllerStatus.class::cast)
                .toList();
    }
}
