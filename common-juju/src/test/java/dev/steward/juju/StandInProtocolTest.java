package dev.steward.juju;

import static dev.steward.juju.JujuFixture.AGENT;
import static dev.steward.juju.JujuFixture.MODEL;
import static dev.steward.juju.JujuFixture.NEVER;
import static dev.steward.juju.JujuFixture.PASSWORD;
import static dev.steward.juju.JujuFixture.PATIENT;
import static dev.steward.juju.JujuFixture.failure;
import static dev.steward.juju.JujuFixture.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.juju.JujuException.Kind;
import dev.steward.sandbox.juju.StandInController;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Tests the stand-in's answers to calls that the client's public methods never make. */
class StandInProtocolTest {
    private static final String MODEL_PATH = "/model/" + MODEL + "/api";
    private static final JujuFacadeCall NEXT = new JujuFacadeCall("NotifyWatcher", 1, "Next").on("1");

    @RegisterExtension
    final JujuFixture fixture = new JujuFixture();

    private final StandInController controller = fixture.controller();
    private final WebSocketConnector connector = fixture.closing(
            WebSocketConnector.start(PATIENT, InetAddress::getAllByName, ForbiddenAddressGuard::forbiddenKind));

    @ParameterizedTest
    @CsvSource({
        "nobody, Pinger, 1, Ping, not implemented",
        "nobody, Admin, 2, Login, not supported",
        "agent, Nothing, 1, Life, not implemented",
        "agent, CAASOperator, 2, Life, not implemented",
        "agent, CAASOperator, 1, Nothing, not implemented",
        "agent, CrossController, 1, ControllerInfo, not supported",
        "agent, Uniter, 19, Refresh, unauthorized access",
        "agent, Uniter, 19, CurrentModel, unauthorized access",
        "anonymous, CAASOperator, 1, Life, not supported",
        "anonymous, NotifyWatcher, 1, Next, not found"
    })
    void aCallThatIsNotAllowedGetsJujusErrorCode(String who, String facade, int version, String method, String code)
            throws Exception {
        JujuControllerConnection connection = switch (who) {
            case "agent" -> loggedIn(MODEL_PATH, JujuAdminLoginCall.as(AGENT, PASSWORD, ""));
            case "anonymous" -> loggedIn("/api", JujuAdminLoginCall.anonymously());
            default -> connect("/api");
        };

        JsonNode frame =
                connection.call(new JujuFacadeCall(facade, version, method)).frame();

        assertThat(frame.path("error-code").asString()).isEqualTo(code);
        assertThat(frame.path("response")).isEqualTo(json("{}"));
    }

    @Test
    void anAgentMayAskOnlyAboutItself() throws Exception {
        JujuFacadeReply reply = loggedIn(MODEL_PATH, JujuAdminLoginCall.as(AGENT, PASSWORD, ""))
                .call(new JujuFacadeCall("CAASOperator", 1, "Life")
                        .with(Map.of("entities", List.of(Map.of("tag", "application-db")))));

        assertThat(reply.frame().has("error")).isFalse();
        failure(Kind.UNAUTHORIZED, reply::onlyResult);
    }

    @Test
    void aConnectionLogsInOnce() throws Exception {
        JujuControllerConnection connection = loggedIn("/api", JujuAdminLoginCall.anonymously());

        failure(Kind.REFUSED, connection.call(JujuAdminLoginCall.anonymously())::response);
    }

    @Test
    void anAgentCannotLogInWithoutItsModel() {
        failure(Kind.UNAUTHORIZED, () -> loggedIn("/api", JujuAdminLoginCall.as(AGENT, PASSWORD, "")));
    }

    @Test
    void anonymousLoginsAreNotRateLimited() throws Exception {
        controller.limitLogins(0, NEVER);

        assertThat(JujuAdminLoginCall.from(connect("/api").call(JujuAdminLoginCall.anonymously()))
                        .controller())
                .isEqualTo(controller.details().uuid());
        failure(Kind.TRY_AGAIN, () -> loggedIn(MODEL_PATH, JujuAdminLoginCall.as(AGENT, PASSWORD, "")));
    }

    @Test
    void stoppingAWatcherFailsItsPendingNext() throws Exception {
        JujuControllerConnection connection = loggedIn("/api", JujuAdminLoginCall.anonymously());
        connection
                .call(new JujuFacadeCall("CrossController", 1, "WatchControllerInfo"))
                .onlyResult();
        var pending = VirtualThreadCall.blocked(() -> connection.callWithoutTimeout(NEXT));

        connection.call(new JujuFacadeCall("NotifyWatcher", 1, "Stop").on("1")).response();

        assertThat(failure(Kind.REFUSED, pending.result()::response)).contains("(stopped)");
        assertThat(failure(Kind.REFUSED, connection.call(NEXT)::response)).contains("(not found)");
    }

    @Test
    void anotherPathIsNotTheApi() {
        assertThat(failure(Kind.PROTOCOL, () -> connect("/gui"))).endsWith(": it does not serve the Juju API");
    }

    private JujuControllerConnection connect(String path) throws JujuException, InterruptedException {
        return HappyEyeballsDialer.connect(connector, controller.details(), path);
    }

    private JujuControllerConnection loggedIn(String path, JujuFacadeCall login)
            throws JujuException, InterruptedException {
        JujuControllerConnection connection = connect(path);
        connection.call(login).response();
        return connection;
    }
}
