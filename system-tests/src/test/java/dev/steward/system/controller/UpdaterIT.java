package dev.steward.system.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.ExternalControllerStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.ExternalControllerDriver;
import dev.steward.system.support.SharedSandbox;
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
    final SharedSandbox steward = new SharedSandbox();

    @AutoClose
    private final ExternalControllerDriver watched = ExternalControllerDriver.start(steward.platform());

    private final StandInController peer = watched.peer();
    private final Controller initial = watched.initial();

    @AfterEach
    void removeAndAwaitDisconnect() {
        watched.remove();
        await().until(() -> peer.connections() == 0);
    }

    @Test
    void aControllerIsFollowedToItsNewAddressAndKeepsItsCertificate() {
        AtomicInteger logins = count("Login");
        watched.add();
        watched.await(Status.CONNECTED);

        watched.move();
        await().until(() -> logins.get() == 2 && peer.connections() == 1);
        peer.stopListening(initial.addresses().getFirst());
        watched.move();

        assertThat(watched.await(Status.CONNECTED).caCert()).isEqualTo(initial.caCert());
        assertThat(reports()).noneMatch(report -> report.status() == Status.UNREACHABLE);
    }

    @Test
    void reorderedOrEmptyAddressesCauseNoReportButADroppedAddressDoes() {
        AtomicInteger reads = count("ControllerInfo");
        Address first = initial.addresses().getFirst();
        Address second = peer.listen();
        peer.advertise(List.of(first, second));
        watched.add();
        watched.awaitAdvertised();
        int before = reports().size();

        for (List<Address> addresses : List.of(List.of(second, first), List.<Address>of())) {
            int read = reads.get();
            peer.advertise(addresses);
            await().until(() -> reads.get() > read);
        }
        peer.advertise(List.of(first));

        watched.awaitAdvertised();
        assertThat(reports()).hasSize(before + 1);
    }

    @Test
    void aControllerThatAdvertisesOnlyADeadAddressIsNotLost() {
        Address dead = peer.listen();
        peer.stopListening(dead);
        peer.advertise(List.of(dead));
        watched.add();
        watched.awaitAdvertised();

        watched.move();

        assertThat(reports()).noneMatch(report -> report.status() == Status.UNREACHABLE);
    }

    @Test
    void aWrongCertificateOrUuidIsReportedAndANewEventFixesIt() {
        try (var other = StandInController.start()) {
            watched.add(other.details().caCert());
            assertThat(watched.await(Status.UNREACHABLE).reason()).isEqualTo(Reason.WRONG_CERTIFICATE.code());
            Controller impostor = other.details();
            steward.platform()
                    .send(version -> new ExternalControllerAdded(
                            initial.uuid(), version, null, impostor.addresses(), impostor.caCert()));
            watched.await("another's UUID", report -> Reason.WRONG_CONTROLLER.matches(report.reason()));
        }

        watched.add();

        assertThat(watched.await(Status.CONNECTED).caCert()).isEqualTo(initial.caCert());
    }

    @Test
    void aRemovalCancelsAConnectionAttemptAndALateAnswerIsIgnored() {
        peer.goSilent();
        watched.add();
        await().until(() -> peer.connections() > 0);
        AtomicInteger logins = count("Login");

        watched.remove();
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

        watched.add();

        watched.await(Status.UNSUPPORTED);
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
        return steward.reportsAbout(initial.uuid()).stream()
                .map(ExternalControllerStatus.class::cast)
                .toList();
    }
}
