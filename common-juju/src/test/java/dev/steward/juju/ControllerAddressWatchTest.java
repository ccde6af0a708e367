package dev.steward.juju;

import static dev.steward.juju.JujuFixture.NEVER;
import static dev.steward.juju.JujuFixture.PATIENT;
import static dev.steward.juju.JujuFixture.REPLY_BYTES;
import static dev.steward.juju.JujuFixture.SHORT;
import static dev.steward.juju.JujuFixture.awaitConnections;
import static dev.steward.juju.JujuFixture.failure;
import static dev.steward.juju.JujuFixture.overlayReplies;
import static dev.steward.juju.JujuFixture.requestsTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuException.Kind;
import dev.steward.sandbox.juju.StandInController;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ControllerAddressWatchTest {
    /** This is only advertised, and never dialled. */
    private static final List<Address> MOVED =
            List.of(new Address("juju.example:443"), new Address("[2001:db8::1]:17070"));

    @RegisterExtension
    final JujuFixture fixture = new JujuFixture();

    private final StandInController controller = fixture.controller();
    private final Controller peer = controller.details();
    private final JujuClient client = fixture.client(PATIENT);

    @Test
    void theFirstCallAnswersAtOnceAndTheNextWaitsForAChange() throws Exception {
        ControllerAddressWatch watch = client.watch(peer);
        assertThat(watch.connectedTo()).isEqualTo(peer.addresses().getFirst());
        assertThat(watch.next()).isEqualTo(peer.addresses());

        var next = VirtualThreadCall.blocked(watch::next);
        controller.advertise(MOVED);

        assertThat(next.result()).isEqualTo(MOVED);
    }

    @Test
    void aChangeBetweenTwoCallsIsNotLost() throws Exception {
        ControllerAddressWatch watch = started(client);
        controller.advertise(MOVED);

        assertThat(watch.next()).isEqualTo(MOVED);
    }

    @Test
    void addressesThatDoNotParseAreLeftOut() throws Exception {
        overlayReplies(
                controller,
                "ControllerInfo",
                "{'response':{'results':[{'addresses':['a b:1','juju.example:443',7,null,'x:99999','juju.example:443']}]}}");

        assertThat(client.watch(peer).next()).containsExactly(MOVED.getFirst());
    }

    @Test
    void anotherControllerIsTheWrongPeer() {
        var other = new Controller(fixture.controller().details().uuid(), peer.addresses(), peer.caCert());

        failure(Kind.WRONG_PEER, () -> client.watch(other));
        awaitConnections(controller, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Login               | {'error':'no','error-code':'not supported'}                     | NOT_SUPPORTED
            WatchControllerInfo | {'response':{'results':[{'error':{'code':'not supported'}}]}}   | NOT_SUPPORTED
            WatchControllerInfo | {'response':{'results':[{}]}}                                   | PROTOCOL
            ControllerInfo      | {'response':{'results':[{'error':{'message':'no'}}]}}           | REFUSED
            Next                | {'error':'gone','error-code':'stopped'}                         | REFUSED
            """)
    void aFailureAtAnyStepClosesTheConnection(String method, String reply, Kind kind) {
        overlayReplies(controller, method, reply);

        failure(kind, () -> {
            ControllerAddressWatch watch = started(client);
            controller.advertise(MOVED);
            watch.next();
        });
        awaitConnections(controller, 0);
    }

    @Test
    void pingsAreAnsweredWhileAnEarlierCallWaits() throws Exception {
        List<JsonNode> answered = requestsTo(controller);
        var next = VirtualThreadCall.blocked(started(pinging(NEVER))::next);
        answered.clear();
        await().until(() -> answered.size() >= 3);
        assertThat(answered).map(JujuFixture::methodOf).containsOnly("Ping");

        controller.advertise(MOVED);

        assertThat(next.result()).isEqualTo(MOVED);
    }

    @Test
    void anUnansweredPingEndsTheWatch() throws Exception {
        ControllerAddressWatch watch = started(pinging(Duration.ofSeconds(1)));
        controller.goSilent();

        assertThat(failure(Kind.UNREACHABLE, watch::next))
                .isEqualTo(watch.connectedTo() + ": it did not answer Pinger.Ping in time");
        awaitConnections(controller, 0);
    }

    @Test
    void aRefusedPingEndsTheWatchAsUnreachable() throws Exception {
        ControllerAddressWatch watch = started(pinging(NEVER));
        overlayReplies(controller, "Ping", "{'error':'no','error-code':'not supported'}");

        assertThat(failure(Kind.UNREACHABLE, watch::next)).contains("Pinger.Ping failed");
    }

    @Test
    void aBrokenConnectionEndsTheWatchForGood() throws Exception {
        ControllerAddressWatch watch = started(client);
        var next = VirtualThreadCall.blocked(watch::next);

        controller.stopListening(watch.connectedTo());

        assertThat(failure(Kind.UNREACHABLE, next::result))
                .isEqualTo(watch.connectedTo() + ": the connection failed")
                .isEqualTo(failure(Kind.UNREACHABLE, watch::next));
    }

    @Test
    void closingTheWatchWakesItsReader() throws Exception {
        ControllerAddressWatch watch = started(client);
        var next = VirtualThreadCall.blocked(watch::next);

        watch.close();

        failure(Kind.UNREACHABLE, next::result);
        awaitConnections(controller, 0);
    }

    @Test
    void closingTheClientEndsItsWatchesAndRefusesNewOnes() throws Exception {
        var next = VirtualThreadCall.blocked(started(client)::next);

        client.close();

        failure(Kind.UNREACHABLE, next::result);
        awaitConnections(controller, 0);
        assertThrows(IllegalStateException.class, () -> client.watch(peer));
    }

    @Test
    void anInterruptClosesTheConnection() throws Exception {
        VirtualThreadCall.blocked(started(client)::next).assertInterruptible();

        awaitConnections(controller, 0);
    }

    @Test
    void watchesShareAFewThreads() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        for (int i = 0; i < 40; i++) {
            started(client);
        }

        assertThat(controller.connections()).isEqualTo(40);
        assertThat(Thread.getAllStackTraces().keySet())
                .filteredOn(thread -> !before.contains(thread))
                .hasSizeLessThan(20);
    }

    private JujuClient pinging(Duration timeout) {
        return fixture.client(new JujuConnectionLimits(NEVER, NEVER, NEVER, SHORT, timeout, REPLY_BYTES));
    }

    private ControllerAddressWatch started(JujuClient client) throws JujuException, InterruptedException {
        ControllerAddressWatch watch = client.watch(peer);
        watch.next();
        return watch;
    }
}
