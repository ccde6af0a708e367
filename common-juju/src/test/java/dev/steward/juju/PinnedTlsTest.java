package dev.steward.juju;

import static dev.steward.juju.JujuFixture.PATIENT;
import static dev.steward.juju.JujuFixture.addressOf;
import static dev.steward.juju.JujuFixture.at;
import static dev.steward.juju.JujuFixture.awaitConnections;
import static dev.steward.juju.JujuFixture.failure;
import static dev.steward.juju.JujuFixture.requestsTo;
import static dev.steward.juju.JujuFixture.validate;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuException.Kind;
import dev.steward.sandbox.juju.StandInController;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PinnedTlsTest {
    @RegisterExtension
    final JujuFixture fixture = new JujuFixture();

    private final StandInController controller = fixture.controller();
    private final JujuClient client = fixture.client(PATIENT);

    @Test
    void aPeerOfAnotherCaNeverGetsThePassword() {
        StandInController stranger = fixture.controller();
        List<JsonNode> requests = requestsTo(stranger);

        failure(Kind.CERTIFICATE, () -> validate(client, at(controller, addressOf(stranger))));

        awaitConnections(stranger, 0);
        assertThat(requests).isEmpty();
    }

    @Test
    void aCertificateOfTheRightCaForAnotherNameIsRefused() {
        StandInController misnamed = fixture.closing(StandInController.startNamed("localhost"));
        List<JsonNode> requests = requestsTo(misnamed);

        failure(Kind.CERTIFICATE, () -> validate(client, misnamed.details()));

        awaitConnections(misnamed, 0);
        assertThat(requests).isEmpty();
    }

    @Test
    void anyCaOfABundleIsTrusted() throws Exception {
        Controller details = controller.details();
        var bundled = new Controller(
                details.uuid(),
                details.addresses(),
                fixture.controller().details().caCert() + details.caCert());

        assertThat(validate(client, bundled)).isEqualTo(bundled);
    }

    @Test
    void theHelloNamesJujusServerAndAPlainAnswerIsNotTls() throws Exception {
        ServerSocket port = plainPort();
        var validation = validationAt(port);

        try (Socket socket = port.accept()) {
            assertThat(helloOn(socket)).contains("juju-apiserver");
            socket.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(ISO_8859_1));

            assertThat(failure(Kind.PROTOCOL, validation::result)).endsWith(": it does not speak TLS");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPeerThatHangsUpInTheHandshakeIsUnreachable(boolean reset) throws Exception {
        ServerSocket port = plainPort();
        var validation = validationAt(port);

        try (Socket socket = port.accept()) {
            helloOn(socket);
            socket.setSoLinger(reset, 0);
        }

        assertThat(failure(Kind.UNREACHABLE, validation::result)).endsWith(": the connection failed");
    }

    private ServerSocket plainPort() throws IOException {
        return fixture.closing(new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1")));
    }

    private VirtualThreadCall<Controller> validationAt(ServerSocket port) {
        return VirtualThreadCall.run(() ->
                validate(client, at(controller, new Address("127.0.0.1:" + port.getLocalPort()))));
    }

    /** Reads the first TLS record, whose header has three bytes of type and version and two of length. */
    private static String helloOn(Socket socket) throws IOException {
        var in = new DataInputStream(socket.getInputStream());
        in.skipNBytes(3);
        return new String(in.readNBytes(in.readUnsignedShort()), ISO_8859_1);
    }
}
