package dev.steward.juju;

import static dev.steward.juju.JujuFixture.AGENT;
import static dev.steward.juju.JujuFixture.MODEL;
import static dev.steward.juju.JujuFixture.PATIENT;
import static dev.steward.juju.JujuFixture.addressOf;
import static dev.steward.juju.JujuFixture.at;
import static dev.steward.juju.JujuFixture.awaitConnections;
import static dev.steward.juju.JujuFixture.editReplies;
import static dev.steward.juju.JujuFixture.failure;
import static dev.steward.juju.JujuFixture.json;
import static dev.steward.juju.JujuFixture.requestsTo;
import static dev.steward.juju.JujuFixture.validate;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuException.Kind;
import dev.steward.sandbox.juju.StandInController;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class LoginRedirectTest {
    @RegisterExtension
    final JujuFixture fixture = new JujuFixture();

    private final StandInController proxy = fixture.controller();
    private final StandInController home = fixture.controller();
    private final JujuClient client = fixture.client(PATIENT);

    @BeforeEach
    void redirect() {
        proxy.redirect(MODEL, home.details());
    }

    @Test
    void theResultIsWhereTheRedirectLed() throws Exception {
        List<JsonNode> requests = requestsTo(proxy);

        assertThat(validate(client, proxy.details())).isEqualTo(home.details());

        assertThat(requests).map(JujuFixture::methodOf).containsExactly("Login");
        assertThat(home.logins(MODEL)).containsExactly(AGENT);
        awaitConnections(proxy, 0);
        awaitConnections(home, 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"servers", "ca-cert", "controller-tag", "servers ca-cert controller-tag"})
    void whatTheRedirectLeavesOutIsAskedForOrLearntAtTheLogin(String fields) throws Exception {
        editReplies(
                proxy, "Login", reply -> reply.withObjectProperty("error-info").remove(List.of(fields.split(" "))));

        assertThat(validate(client, proxy.details())).isEqualTo(home.details());
    }

    @Test
    void anIpv6AddressGetsItsBracketsBack() throws Exception {
        // The first address wins, so the second is never dialled.
        Controller both =
                at(home, addressOf(home), new Address("[::1]:" + addressOf(home).port()));
        proxy.redirect(MODEL, both);

        assertThat(validate(client, proxy.details())).isEqualTo(both);
    }

    @Test
    void fiveDialsAreAllowedAndASixthIsNot() throws Exception {
        Controller start = proxy.details();
        for (int dials = 2; dials < 5; dials++) {
            start = redirectingTo(start);
        }
        assertThat(validate(client, start)).isEqualTo(home.details());

        Controller tooFar = redirectingTo(start);
        assertThat(failure(Kind.PROTOCOL, () -> validate(client, tooFar))).endsWith("after 5 dials");
        assertThat(home.logins(MODEL)).hasSize(1);
    }

    @Test
    void theNextControllerNeedsACertificateOfTheRedirectsCa() {
        proxy.redirect(MODEL, at(proxy, addressOf(home)));

        failure(Kind.CERTIFICATE, () -> validate(client, proxy.details()));
    }

    @Test
    void theNextControllerMustBeTheOneNamed() {
        Controller there = home.details();
        proxy.redirect(MODEL, new Controller(proxy.details().uuid(), there.addresses(), there.caCert()));

        failure(Kind.WRONG_PEER, () -> validate(client, proxy.details()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{'ca-cert':'no PEM'}", "{'servers':[[{'value':'a b','port':1}]]}", "{'controller-tag':'x'}"})
    void anUnusableRedirectIsAProtocolFailure(String info) {
        editReplies(
                proxy, "Login", reply -> reply.withObjectProperty("error-info").setAll((ObjectNode) json(info)));

        failure(Kind.PROTOCOL, () -> validate(client, proxy.details()));
    }

    @Test
    void aRedirectsAddressesPassTheGuardToo() {
        var dials = new AtomicInteger();
        var guarded = fixture.closing(new JujuClient(WebSocketConnector.start(
                PATIENT,
                InetAddress::getAllByName,
                _ -> dials.incrementAndGet() == 1 ? Optional.empty() : Optional.of("test"))));

        assertThat(failure(Kind.FORBIDDEN_ADDRESS, () -> validate(guarded, proxy.details())))
                .startsWith(addressOf(home) + ": ");
        assertThat(home.logins(MODEL)).isEmpty();
    }

    private Controller redirectingTo(Controller next) {
        StandInController hop = fixture.controller();
        hop.redirect(MODEL, next);
        return hop.details();
    }
}
