package dev.steward.juju;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import java.net.InetAddress;

/**
 * Talks to Juju controllers. One client serves a whole process, with a few threads for any number of connections.
 *
 * <p>Methods block and suit virtual threads. An interrupt closes what the call opened. Nothing is retried. A
 * controller must show a certificate of its given CA before anything is sent to it, and link-local, cloud metadata,
 * wildcard and multicast addresses are never dialled.
 */
public final class JujuClient implements AutoCloseable {
    private final WebSocketConnector connector;

    JujuClient(WebSocketConnector connector) {
        this.connector = connector;
    }

    public static JujuClient create(JujuConnectionLimits limits) {
        return new JujuClient(
                WebSocketConnector.start(limits, InetAddress::getAllByName, ForbiddenAddressGuard::forbiddenKind));
    }

    /**
     * Logs in as the agent, following redirects for at most five dials, and checks that the controller is the expected
     * one and knows the agent in this model. It leaves no connection open.
     *
     * @return the controller that accepted the login, which is the target unless that redirected it
     */
    public Controller validate(Controller target, ModelUuid model, AgentTag agent, JujuAgentPassword password)
            throws JujuException, InterruptedException {
        return validate(target, model, agent, password, "");
    }

    /** Validates an agent that has a nonce, as a machine's agent does. */
    public Controller validate(
            Controller target, ModelUuid model, AgentTag agent, JujuAgentPassword password, String nonce)
            throws JujuException, InterruptedException {
        try {
            return new AgentLoginValidator(connector, model, agent, password, nonce).run(target);
        } catch (JujuException e) {
            throw e.withoutPassword(password);
        }
    }

    /** Logs in anonymously, checks the controller's UUID and starts to watch its addresses. */
    public ControllerAddressWatch watch(Controller controller) throws JujuException, InterruptedException {
        return ControllerAddressWatch.open(connector, controller);
    }

    /** Closes every connection: calls under way fail, and later ones throw {@link IllegalStateException}. */
    @Override
    public void close() {
        connector.close();
    }
}
