package dev.steward.juju;

import static dev.steward.juju.JujuFixture.AGENT;
import static dev.steward.juju.JujuFixture.MODEL;
import static dev.steward.juju.JujuFixture.NEVER;
import static dev.steward.juju.JujuFixture.PASSWORD;
import static dev.steward.juju.JujuFixture.PATIENT;
import static dev.steward.juju.JujuFixture.REPLY_BYTES;
import static dev.steward.juju.JujuFixture.SHORT;
import static dev.steward.juju.JujuFixture.addressOf;
import static dev.steward.juju.JujuFixture.awaitConnections;
import static dev.steward.juju.JujuFixture.dropReplies;
import static dev.steward.juju.JujuFixture.editReplies;
import static dev.steward.juju.JujuFixture.failure;
import static dev.steward.juju.JujuFixture.json;
import static dev.steward.juju.JujuFixture.methodOf;
import static dev.steward.juju.JujuFixture.overlayReplies;
import static dev.steward.juju.JujuFixture.requestsTo;
import static dev.steward.juju.JujuFixture.validate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuException.Kind;
import dev.steward.sandbox.juju.StandInController;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AgentLoginValidatorTest {
    private static final String OTHER_UUID = "00000000-0000-4000-8000-000000000001";

    @RegisterExtension
    final JujuFixture fixture = new JujuFixture();

    private final StandInController controller = fixture.controller();
    private final Controller target = controller.details();
    private final JujuClient client = fixture.client(PATIENT);

    @ParameterizedTest
    @CsvSource({
        "application-shop, Admin 3 Login; CAASOperator 1 Life; CAASOperator 1 CurrentModel",
        "unit-shop-0, Admin 3 Login; Uniter 19 Refresh; Uniter 19 CurrentModel",
        "machine-0-lxd-1, Admin 3 Login; Machiner 5 Life",
        "controller-0, Admin 3 Login"
    })
    void eachKindOfAgentMakesItsOwnChecksAndHangsUp(String tag, String calls) throws Exception {
        List<JsonNode> requests = requestsTo(controller);

        assertThat(client.validate(target, MODEL, new AgentTag(tag), PASSWORD)).isEqualTo(target);

        assertThat(requests)
                .map(request ->
                        request.path("type").asString() + " " + request.path("version") + " " + methodOf(request))
                .containsExactly(calls.split("; "));
        assertThat(requests.getFirst().path("request-id").asInt()).isEqualTo(1);
        assertThat(controller.logins(MODEL)).containsExactly(new AgentTag(tag));
        awaitConnections(controller, 0);
    }

    @Test
    void aWrongPasswordIsUnauthorizedAndIsTriedOnce() {
        List<JsonNode> requests = requestsTo(controller);

        assertThat(failure(
                        Kind.UNAUTHORIZED,
                        () -> client.validate(target, MODEL, AGENT, new JujuAgentPassword("hunter2"))))
                .isEqualTo(addressOf(controller)
                        + ": Admin.Login failed (unauthorized access): unknown agent or wrong password");

        assertThat(requests).hasSize(1);
        assertThat(controller.logins(MODEL)).isEmpty();
        awaitConnections(controller, 0);
    }

    @Test
    void anUnknownModelIsRefused() {
        assertThat(failure(Kind.REFUSED, () -> client.validate(target, new ModelUuid(OTHER_UUID), AGENT, PASSWORD)))
                .contains("model not found");
    }

    @Test
    void loginsPastTheRateLimitAreToldToTryAgain() throws Exception {
        controller.limitLogins(1, NEVER);
        validate(client, target);

        failure(Kind.TRY_AGAIN, () -> validate(client, target));
    }

    @Test
    void anotherControllerUnderTheSameCaIsTheWrongPeer() {
        var other = new Controller(new ControllerUuid(OTHER_UUID), target.addresses(), target.caCert());

        assertThat(failure(Kind.WRONG_PEER, () -> validate(client, other)))
                .contains(OTHER_UUID, target.uuid().value());
    }

    @ParameterizedTest
    @CsvSource({
        "Login, model-tag, model-" + OTHER_UUID + ", WRONG_PEER",
        "Login, model-tag, '', WRONG_PEER",
        "Login, controller-tag, controller-0, PROTOCOL",
        "Login, server-version, '', PROTOCOL",
        "Login, discharge-required-error, no macaroons, UNAUTHORIZED",
        "CurrentModel, uuid, " + OTHER_UUID + ", WRONG_PEER",
        "CurrentModel, uuid, '', PROTOCOL"
    })
    void everyIdentityThatThePeerStatesIsChecked(String method, String field, String value, Kind kind) {
        editReplies(
                controller,
                method,
                reply -> reply.withObjectProperty("response").put(field, value));

        failure(kind, () -> validate(client, target));
        awaitConnections(controller, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            application-shop | Life         | {'error':'why','error-code':'try again'}                            | TRY_AGAIN
            application-shop | Life         | {'error':'why','error-code':'not implemented'}                      | NOT_SUPPORTED
            application-shop | Life         | {'error':'why'}                                                     | REFUSED
            application-shop | Life         | {'response':{'results':[{'error':{'message':'why','code':''}}]}}    | REFUSED
            application-shop | CurrentModel | {'response':{'error':{'message':'why','code':'not supported'}}}     | NOT_SUPPORTED
            unit-shop-0      | Refresh      | {'response':{'Results':[{'Error':{'message':'why','code':'unauthorized access'}}]}} | UNAUTHORIZED
            machine-0-lxd-1  | Life         | {'response':{'results':[{'error':{'message':'why','code':'not found'}}]}} | REFUSED
            """)
    void anErrorCountsInTheFrameAndInsideAResult(String tag, String method, String reply, Kind kind) {
        overlayReplies(controller, method, reply);

        assertThat(failure(kind, () -> client.validate(target, MODEL, new AgentTag(tag), PASSWORD)))
                .startsWith(addressOf(controller) + ": ")
                .contains(method)
                .endsWith(": why");
    }

    @Test
    void aDeadAgentPasses() throws Exception {
        overlayReplies(controller, "Life", "{'response':{'results':[{'life':'dead'}]}}");

        assertThat(validate(client, target)).isEqualTo(target);
    }

    @Test
    void theHighestVersionThatBothSidesSpeakIsChosen() throws Exception {
        offerUniter("[17, 18, 99]");
        client.validate(target, MODEL, new AgentTag("unit-shop-0"), PASSWORD);

        // The stand-in has no version 20, so its refusal shows which one was called.
        offerUniter("[20, 99, 19]");
        assertThat(failure(
                        Kind.NOT_SUPPORTED,
                        () -> client.validate(target, MODEL, new AgentTag("unit-shop-0"), PASSWORD)))
                .endsWith("in version 20");
    }

    @Test
    void aFacadeThatIsNotOfferedIsNotSupported() {
        offerUniter("[19]");

        assertThat(failure(Kind.NOT_SUPPORTED, () -> validate(client, target))).contains("no version of CAASOperator");
    }

    @Test
    void aCallThatGoesUnansweredTimesOutAndHangsUp() {
        dropReplies(controller, "Login");
        JujuClient hasty = fixture.client(new JujuConnectionLimits(NEVER, NEVER, SHORT, NEVER, NEVER, REPLY_BYTES));

        assertThat(failure(Kind.UNREACHABLE, () -> validate(hasty, target)))
                .isEqualTo(addressOf(controller) + ": it did not answer Admin.Login in time");
        awaitConnections(controller, 0);
    }

    @Test
    void anInterruptDuringACallHangsUp() {
        dropReplies(controller, "Login");
        var validation = VirtualThreadCall.run(() -> validate(client, target));
        await().until(() -> !controller.logins(MODEL).isEmpty());

        validation.assertInterruptible();
        awaitConnections(controller, 0);
    }

    @Test
    void manyAgentsValidateAtOnce() throws Exception {
        var validations = Stream.generate(() -> VirtualThreadCall.run(() -> validate(client, target)))
                .limit(50)
                .toList();

        for (var validation : validations) {
            assertThat(validation.result()).isEqualTo(target);
        }
        assertThat(controller.logins(MODEL)).hasSize(50);
        awaitConnections(controller, 0);
    }

    private void offerUniter(String versions) {
        editReplies(
                controller,
                "Login",
                reply -> reply.withObjectProperty("response")
                        .set("facades", json("[{'name':'Uniter','versions':" + versions + "}]")));
    }
}
