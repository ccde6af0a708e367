package dev.steward.juju;

import static dev.steward.juju.Bench.MODEL;
import static dev.steward.juju.Bench.NEVER;
import static dev.steward.juju.Bench.PATIENT;
import static dev.steward.juju.Bench.REPLY_BYTES;
import static dev.steward.juju.Bench.SHORT;
import static dev.steward.juju.Bench.addressOf;
import static dev.steward.juju.Bench.at;
import static dev.steward.juju.Bench.awaitConnections;
import static dev.steward.juju.Bench.failure;
import static dev.steward.juju.Bench.validate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuClient.Limits;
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

class RaceTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final Limits STAGGERED = new Limits(NEVER, SHORT, NEVER, NEVER, NEVER, REPLY_BYTES);

    @RegisterExtension
    final Bench bench = new Bench();

    private final StandInController controller = bench.controller();
    private final Address live = controller.listen(LOOPBACK);
    private final Address named = new Address("juju.example:" + live.port());

    @Test
    void aDeadAddressGivesWayWithoutWaitingForTheStagger() throws Exception {
        assertThat(winner(bench.client(PATIENT), bench.deadAddress(), live)).isEqualTo(live);
    }

    @Test
    void aHangingAddressIsOvertakenAndClosed() throws Exception {
        StandInController hanging = hanging();

        assertThat(winner(bench.client(STAGGERED), addressOf(hanging), live)).isEqualTo(live);
        awaitConnections(hanging, 0);
    }

    @Test
    void anAddressWithAnotherCertificateGivesWay() throws Exception {
        assertThat(winner(bench.client(PATIENT), addressOf(bench.controller()), live))
                .isEqualTo(live);
    }

    @Test
    void laterAddressesAreNotDialledIfTheFirstAnswers() throws Exception {
        List<InetAddress> dialled = new ArrayList<>();
        JujuClient client = client(PATIENT, RaceTest::unknown, ip -> {
            dialled.add(ip);
            return Optional.empty();
        });

        assertThat(winner(client, live, controller.listen())).isEqualTo(live);
        assertThat(dialled).hasSize(1);
    }

    @Test
    void onlyTheWinnerOfACloseRaceIsLoggedInTo() throws Exception {
        var client = bench.client(new Limits(NEVER, Duration.ofNanos(1), NEVER, NEVER, NEVER, REPLY_BYTES));

        validate(client, at(controller, live, controller.listen(), controller.listen()));

        awaitConnections(controller, 0);
        assertThat(controller.logins(MODEL)).hasSize(1);
    }

    @Test
    void reachesAnIpv6Address() throws Exception {
        InetAddress loopback = InetAddress.ofLiteral("::1");
        assumeTrue(NetworkInterface.getByInetAddress(loopback) != null, "this machine has no IPv6 loopback");
        Address address = controller.listen(loopback);

        assertThat(winner(bench.client(PATIENT), address).value()).isEqualTo("[::1]:" + address.port());
    }

    @Test
    void reachesANameThroughTheSystemsResolver() throws Exception {
        var localhost = new Address("localhost:"
                + controller.listen(InetAddress.getByName("localhost")).port());

        assertThat(winner(bench.client(PATIENT), localhost)).isEqualTo(localhost);
    }

    @Test
    void hangingLookUpsHoldUpNoOtherAddress() throws Exception {
        var never = new CompletableFuture<InetAddress[]>();
        JujuClient client = client(STAGGERED, _ -> never.join(), AddressGuard::objection);
        bench.closing(() -> never.cancel(true));

        // More of them than there are event loops.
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
        var client = bench.client(new Limits(SHORT, NEVER, NEVER, NEVER, NEVER, REPLY_BYTES));

        assertThat(failure(Kind.UNREACHABLE, () -> client.watch(hanging.details())))
                .isEqualTo(addressOf(hanging) + ": it did not answer in time");
        awaitConnections(hanging, 0);
    }

    @Test
    void aDialGoesOnWhenThePeerWakesUp() throws Exception {
        StandInController hanging = hanging();
        JujuClient client = bench.client(PATIENT);
        var validation = Background.run(() -> validate(client, hanging.details()));
        awaitConnections(hanging, 1);

        hanging.resume();

        assertThat(validation.result()).isEqualTo(hanging.details());
    }

    @Test
    void anInterruptClosesEveryDial() {
        StandInController hanging = hanging();
        Controller twice = at(hanging, hanging.listen(), hanging.listen());
        JujuClient client = bench.client(STAGGERED);
        var watch = Background.run(() -> client.watch(twice));
        awaitConnections(hanging, 2);

        watch.assertInterruptible();

        awaitConnections(hanging, 0);
    }

    @Test
    void whenAllFailTheMessageNamesEachWhateverTheirOrder() throws Exception {
        JujuClient client = client(PATIENT, RaceTest::unknown, AddressGuard::objection);
        Address dead = bench.deadAddress();
        Address stranger = addressOf(bench.controller());

        assertThat(failure(Kind.UNREACHABLE, () -> winner(client, stranger, named, dead)))
                .isEqualTo(dead + ": it refused the connection; " + named + ": the name does not resolve; " + stranger
                        + ": its certificate is not one that the given CA issued for juju-apiserver")
                .isEqualTo(failure(Kind.UNREACHABLE, () -> winner(client, dead, stranger, named)));
    }

    @Test
    void aRefusalReadsTheSameHoweverTheThreadsInterleave() throws Exception {
        JujuClient client = bench.client(PATIENT);
        Address dead = bench.deadAddress();

        assertThat(Stream.generate(() -> failure(Kind.UNREACHABLE, () -> winner(client, dead)))
                        .limit(100))
                .containsOnly(dead + ": it refused the connection");
    }

    private Address winner(JujuClient client, Address... addresses) throws JujuException, InterruptedException {
        return client.watch(at(controller, addresses)).connectedTo();
    }

    private JujuClient client(Limits limits, Dialler.Resolver resolver, Function<InetAddress, Optional<String>> guard) {
        return bench.closing(new JujuClient(Dialler.start(limits, resolver, guard)));
    }

    private StandInController hanging() {
        StandInController hanging = bench.controller();
        hanging.goSilent();
        return hanging;
    }

    private static InetAddress[] unknown(String name) throws UnknownHostException {
        throw new UnknownHostException(name);
    }
}
