package dev.steward.juju;

import static dev.steward.juju.Bench.AGENT;
import static dev.steward.juju.Bench.MODEL;
import static dev.steward.juju.Bench.NEVER;
import static dev.steward.juju.Bench.PASSWORD;
import static dev.steward.juju.Bench.PATIENT;
import static dev.steward.juju.Bench.failure;
import static dev.steward.juju.Bench.json;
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

/** The stand-in's answers to calls that the client's public methods never make. */
class StandInProtocolTest {
    private static final String MODEL_PATH = "/model/" + MODEL + "/api";
    private static final Call NEXT = new Call("NotifyWatcher", 1, "Next").on("1");

    @RegisterExtension
    final Bench bench = new Bench();

    private final StandInController controller = bench.controller();
    private final Dialler dialler =
            bench.closing(Dialler.start(PATIENT, InetAddress::getAllByName, AddressGuard::objection));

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
    void aCallOutOfPlaceGetsJujusCode(String who, String facade, int version, String method, String code)
            throws Exception {
        Connection connection = switch (who) {
            case "agent" -> loggedIn(MODEL_PATH, Login.as(AGENT, PASSWORD, ""));
            case "anonymous" -> loggedIn("/api", Login.anonymously());
            default -> connect("/api");
        };

        JsonNode frame = connection.call(new Call(facade, version, method)).frame();

        assertThat(frame.path("error-code").asString()).isEqualTo(code);
        assertThat(frame.path("response")).isEqualTo(json("{}"));
    }

    @Test
    void anAgentMayAskOnlyAboutItself() throws Exception {
        Reply reply = loggedIn(MODEL_PATH, Login.as(AGENT, PASSWORD, ""))
                .call(new Call("CAASOperator", 1, "Life")
                        .with(Map.of("entities", List.of(Map.of("tag", "application-db")))));

        assertThat(reply.frame().has("error")).isFalse();
        failure(Kind.UNAUTHORIZED, reply::onlyResult);
    }

    @Test
    void aConnectionLogsInOnce() throws Exception {
        Connection connection = loggedIn("/api", Login.anonymously());

        failure(Kind.REFUSED, connection.call(Login.anonymously())::response);
    }

    @Test
    void anAgentCannotLogInWithoutItsModel() {
        failure(Kind.UNAUTHORIZED, () -> loggedIn("/api", Login.as(AGENT, PASSWORD, "")));
    }

    @Test
    void anonymousLoginsAreNotRateLimited() throws Exception {
        controller.limitLogins(0, NEVER);

        assertThat(Login.from(connect("/api").call(Login.anonymously())).controller())
                .isEqualTo(controller.details().uuid());
        failure(Kind.TRY_AGAIN, () -> loggedIn(MODEL_PATH, Login.as(AGENT, PASSWORD, "")));
    }

    @Test
    void stoppingAWatcherFailsItsPendingNext() throws Exception {
        Connection connection = loggedIn("/api", Login.anonymously());
        connection.call(new Call("CrossController", 1, "WatchControllerInfo")).onlyResult();
        var pending = Background.blocked(() -> connection.callAndWait(NEXT));

        connection.call(new Call("NotifyWatcher", 1, "Stop").on("1")).response();

        assertThat(failure(Kind.REFUSED, pending.result()::response)).contains("(stopped)");
        assertThat(failure(Kind.REFUSED, connection.call(NEXT)::response)).contains("(not found)");
    }

    @Test
    void anotherPathIsNotTheApi() {
        assertThat(failure(Kind.PROTOCOL, () -> connect("/gui"))).endsWith(": it does not serve the Juju API");
    }

    private Connection connect(String path) throws JujuException, InterruptedException {
        return Race.connect(dialler, controller.details(), path);
    }

    private Connection loggedIn(String path, Call login) throws JujuException, InterruptedException {
        Connection connection = connect(path);
        connection.call(login).response();
        return connection;
    }
}
