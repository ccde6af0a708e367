package dev.steward.juju;

import static dev.steward.juju.JujuFixture.MODEL;
import static dev.steward.juju.JujuFixture.NEVER;
import static dev.steward.juju.JujuFixture.PATIENT;
import static dev.steward.juju.JujuFixture.REPLY_BYTES;
import static dev.steward.juju.JujuFixture.SHORT;
import static dev.steward.juju.JujuFixture.addressOf;
import static dev.steward.juju.JujuFixture.at;
import static dev.steward.juju.JujuFixture.awaitConnections;
import static dev.steward.juju.JujuFixture.failure;
import static dev.steward.juju.JujuFixture.validate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuException.Kind;
import dev.steward.sandbox.juju.StandInController;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HappyEyeballsDialerTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final JujuConnectionLimits STAGGERED =
            new JujuConnectionLimits(NEVER, SHORT, NEVER, NEVER, NEVER, REPLY_BYTES);

    @RegisterExtension
    final JujuFixture fixture = new JujuFixture();

    private final StandInController controller = fixture.controller();
    private final Address live = controller.listen(LOOPBACK);
    private final Address named = new Address("juju.example:" + live.port());

    @Test
    void aDeadAddressGivesWayWithoutWaitingForTheStagger() throws Exception {
        assertThat(winner(fixture.client(PATIENT), fixture.deadAddress(), live)).isEqualTo(live);
    }

    @Test
    void aHangingAddressIsOvertakenAndClosed() throws Exception {
        StandInController hanging = hanging();

        assertThat(winner(fixture.client(STAGGERED), addressOf(hanging), live)).isEqualTo(live);
        awaitConnections(hanging, 0);
    }

    @Test
    void anAddressWithAnotherCertificateGivesWay() throws Exception {
        assertThat(winner(fixture.client(PATIENT), addressOf(fixture.controller()), live))
                .isEqualTo(live);
    }

    @Test
    void laterAddressesAreNotDialledIfTheFirstAnswers() throws Exception {
        List<InetAddress> dialled = new ArrayList<>();
        JujuClient client = client(PATIENT, HappyEyeballsDialerTest::unknown, ip -> {
            dialled.add(ip);
            return Optional.empty();
        });

        assertThat(winner(client, live, controller.listen())).isEqualTo(live);
        assertThat(dialled).hasSize(1);
    }

    @Test
    void onlyTheWinnerOfACloseRaceIsLoggedInTo() throws Exception {
        var client =
                fixture.client(new JujuConnectionLimits(NEVER, Duration.ofNanos(1), NEVER, NEVER, NEVER, REPLY_BYTES));

        validate(client, at(controller, live, controller.listen(), controller.listen()));

        awaitConnections(controller, 0);
        assertThat(controller.logins(MODEL)).hasSize(1);
    }

    @Test
    void reachesAnIpv6Address() throws Exception {
        InetAddress loopback = InetAddress.ofLiteral("::1");
        assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "this machine has no IPv6 loopback");
        Address address = controller.listen(loopback);

        assertThat(winner(fixture.client(PATIENT), address).value()).isEqualTo("[::1]:" + address.port());
    }

    @Test
    void reachesANameThroughTheSystemsResolver() throws Exception {
        var localhost = new Address("localhost:"
                + controller.listen(InetAddress.getByName("localhost")).port());

        assertThat(winner(fixture.client(PATIENT), localhost)).isEqualTo(localhost);
    }

    @Test
    void hangingLookUpsHoldUpNoOtherAddress() throws Exception {
        var never = new CompletableFuture<InetAddress[]>();
        JujuClient client = client(STAGGERED, _ -> never.join(), ForbiddenAddressGuard::forbiddenKind);
        fixture.closing(() -> never.cancel(true));

        // There are more hanging look-ups than event loops.
        for (int i = 0; i < 5; i++) {
            assertThat(winner(client, named, live)).isEqualTo(live);
        }
    }

    @Test
    void theGuardJudgesEachAddressThatANameResolvesTo() throws Exception {
        List<InetAddress> judged = new ArrayList<>();
        JujuClient client = client(PATIENT, _ -> new InetAddress[] {LOOPBACK, LOOPBACK}, ip -> {
            judged.add(ip);
            return judged.size() == 1 ? Optional.of("test") : Optional.empty();
        });

        assertThat(winner(client, named)).isEqualTo(named);
        assertThat(judged).containsExactly(LOOPBACK, LOOPBACK);
    }

    @Test
    void anAddressThatTheGuardObjectsToIsNotDialled() {
        JujuClient client = client(PATIENT, _ -> new InetAddress[] {LOOPBACK}, _ -> Optional.of("test"));

        assertThat(failure(Kind.FORBIDDEN_ADDRESS, () -> winner(client, live, named)))
                .isEqualTo(live + ": Steward never dials a test address; " + named
                        + ": Steward never dials a test address");
        assertThat(controller.connections()).isZero();
    }

    @Test
    void aDialThatHangsTimesOutAndIsClosed() {
        StandInController hanging = hanging();
        var client = fixture.client(new JujuConnectionLimits(SHORT, NEVER, NEVER, NEVER, NEVER, REPLY_BYTES));

        assertThat(failure(Kind.UNREACHABLE, () -> client.watch(hanging.details())))
                .isEqualTo(addressOf(hanging) + ": it did not answer in time");
        awaitConnections(hanging, 0);
    }

    @Test
    void aDialGoesOnWhenThePeerWakesUp() throws Exception {
        StandInController hanging = hanging();
        JujuClient client = fixture.client(PATIENT);
        var validation = VirtualThreadCall.run(() -> validate(client, hanging.details()));
        awaitConnections(hanging, 1);

        hanging.resume();

        assertThat(validation.result()).isEqualTo(hanging.details());
    }

    @Test
    void anInterruptClosesEveryDial() {
        StandInController hanging = hanging();
        Controller twice = at(hanging, hanging.listen(), hanging.listen());
        JujuClient client = fixture.client(STAGGERED);
        var watch = VirtualThreadCall.run(() -> client.watch(twice));
        awaitConnections(hanging, 2);

        watch.assertInterruptible();

        awaitConnections(hanging, 0);
    }

    @Test
    void whenAllFailTheMessageNamesEachWhateverTheirOrder() throws Exception {
        JujuClient client = client(PATIENT, HappyEyeballsDialerTest::unknown, ForbiddenAddressGuard::forbiddenKind);
        Address dead = fixture.deadAddress();
        Address stranger = addressOf(fixture.controller());

        assertThat(failure(Kind.UNREACHABLE, () -> winner(client, stranger, named, dead)))
                .isEqualTo(dead + ": it refused the connection; " + named + ": the name does not resolve; " + stranger
                        + ": its certificate is not one that the given CA issued for juju-apiserver")
                .isEqualTo(failure(Kind.UNREACHABLE, () -> winner(client, dead, stranger, named)));
    }

    @Test
    void aRefusalReadsTheSameHoweverTheThreadsInterleave() throws Exception {
        JujuClient client = fixture.client(PATIENT);
        Address dead = fixture.deadAddress();

        assertThat(Stream.generate(() -> failure(Kind.UNREACHABLE, () -> winner(client, dead)))
                        .limit(100))
                .containsOnly(dead + ": it refused the connection");
    }

    private Address winner(JujuClient client, Address... addresses) throws JujuException, InterruptedException {
        return client.watch(at(controller, addresses)).connectedTo();
    }

    private JujuClient client(
            JujuConnectionLimits limits,
            WebSocketConnector.Resolver resolver,
            Function<InetAddress, Optional<String>> guard) {
        return fixture.closing(new JujuClient(WebSocketConnector.start(limits, resolver, guard)));
    }

    private StandInController hanging() {
        StandInController hanging = fixture.controller();
        hanging.goSilent();
        return hanging;
    }

    private static InetAddress[] unknown(String name) throws UnknownHostException {
        throw new UnknownHostException(name);
    }
}
