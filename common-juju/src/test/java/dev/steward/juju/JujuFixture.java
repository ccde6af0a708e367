package dev.steward.juju;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.steward.events.value.Address;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.juju.JujuException.Kind;
import dev.steward.sandbox.juju.StandInController;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.function.Executable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Makes the clients, stand-ins and ports of one test, and closes them after it. */
final class JujuFixture implements AfterEachCallback {
    static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    static final AgentTag AGENT = new AgentTag("application-shop");
    static final JujuAgentPassword PASSWORD = new JujuAgentPassword("c0rrect\"Horse/battery");
    static final List<AgentTag> AGENTS =
            List.of(AGENT, new AgentTag("unit-shop-0"), new AgentTag("machine-0-lxd-1"), new AgentTag("controller-0"));

    /** A time-out that the test expects to reach. */
    static final Duration SHORT = Duration.ofMillis(50);
    /** A time-out that the test must not reach. It is longer than a test may run. */
    static final Duration NEVER = Duration.ofHours(1);

    static final int REPLY_BYTES = 32 * 1024;
    static final JujuConnectionLimits PATIENT =
            new JujuConnectionLimits(NEVER, NEVER, NEVER, NEVER, NEVER, REPLY_BYTES);

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();

    <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        return resource;
    }

    JujuClient client(JujuConnectionLimits limits) {
        return closing(JujuClient.create(limits));
    }

    /** Starts a stand-in that hosts the model and knows all the agents. */
    StandInController controller() {
        StandInController controller = closing(StandInController.start());
        controller.addModel(MODEL, new ModelName("prod"));
        AGENTS.forEach(agent -> controller.addAgent(MODEL, agent, StandInController.passwordHash(PASSWORD.value())));
        return controller;
    }

    /** Returns a port that refuses connections. It stays bound, so that nothing else can come to listen there. */
    Address deadAddress() throws IOException {
        Socket socket = closing(new Socket());
        socket.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
        return new Address("127.0.0.1:" + socket.getLocalPort());
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }

    static Address addressOf(StandInController controller) {
        return controller.details().addresses().getFirst();
    }

    /** Returns the controller's UUID and CA with other addresses. */
    static Controller at(StandInController controller, Address... addresses) {
        return new Controller(
                controller.details().uuid(),
                List.of(addresses),
                controller.details().caCert());
    }

    static Controller validate(JujuClient client, Controller target) throws JujuException, InterruptedException {
        return client.validate(target, MODEL, AGENT, PASSWORD);
    }

    /** Asserts the kind of failure and returns its message. */
    static String failure(Kind kind, Executable action) {
        JujuException failure = assertThrows(JujuException.class, action);
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
        return failure.getMessage();
    }

    static void awaitConnections(StandInController controller, int count) {
        await().pollInterval(Duration.ofMillis(5)).until(controller::connections, open -> open == count);
    }

    /** Returns a live list of the requests that the stand-in answers from now on. */
    static List<JsonNode> requestsTo(StandInController controller) {
        List<JsonNode> requests = new CopyOnWriteArrayList<>();
        controller.intercept((request, reply) -> {
            requests.add(request);
            return Optional.of(reply.toString());
        });
        return requests;
    }

    static void editReplies(StandInController controller, String method, Consumer<ObjectNode> edit) {
        controller.intercept((request, reply) -> {
            if (methodOf(request).equals(method)) {
                edit.accept(reply);
            }
            return Optional.of(reply.toString());
        });
    }

    /** Overlays the replies to a method with the given top-level fields. */
    static void overlayReplies(StandInController controller, String method, String json) {
        editReplies(controller, method, reply -> reply.setAll((ObjectNode) json(json)));
    }

    static void dropReplies(StandInController controller, String method) {
        controller.intercept((request, reply) ->
                methodOf(request).equals(method) ? Optional.empty() : Optional.of(reply.toString()));
    }

    static String methodOf(JsonNode request) {
        return request.path("request").asString();
    }

    /** Reads JSON that is written with single quotes. */
    static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"'));
    }
}
