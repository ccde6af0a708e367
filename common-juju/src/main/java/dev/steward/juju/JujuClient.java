package dev.steward.juju;

import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ModelUuid;
import java.net.InetAddress;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * Talks to Juju controllers. One client serves a whole process, with a few threads for any number of connections.
 *
 * <p>Methods block and suit virtual threads. An interrupt closes what the call opened. Nothing is retried. A
 * controller must show a certificate of its given CA before anything is sent to it, and link-local, cloud metadata,
 * wildcard and multicast addresses are never dialled.
 */
public final class JujuClient implements AutoCloseable {
    /**
     * How long the client waits and how much it reads.
     *
     * @param dial for a name to resolve, and again for an address to get as far as an open WebSocket
     * @param stagger the head start of each address over the next
     * @param call for a reply
     * @param pingInterval between a watch's pings
     * @param pingTimeout for the reply to a ping
     * @param replyBytes the largest reply
     */
    public record Limits(
            Duration dial,
            Duration stagger,
            Duration call,
            Duration pingInterval,
            Duration pingTimeout,
            int replyBytes) {
        public static final Limits DEFAULT = new Limits(
                Duration.ofSeconds(10),
                Duration.ofMillis(200),
                Duration.ofSeconds(30),
                Duration.ofMinutes(1),
                Duration.ofSeconds(30),
                1024 * 1024);

        public Limits {
            if (replyBytes <= 0
                    || !Stream.of(dial, stagger, call, pingInterval, pingTimeout)
                            .allMatch(Duration::isPositive)) {
                throw new IllegalArgumentException("every limit of the Juju client must be above zero");
            }
        }
    }

    private final Dialler dialler;

    JujuClient(Dialler dialler) {
        this.dialler = dialler;
    }

    public static JujuClient create(Limits limits) {
        return new JujuClient(Dialler.start(limits, InetAddress::getAllByName, AddressGuard::objection));
    }

    /**
     * Logs in as the agent, following redirects for at most five dials, and checks that the controller is the expected
     * one and knows the agent in this model. Leaves no connection open.
     *
     * @return the controller that passed: the target, unless it redirected
     */
    public Controller validate(Controller target, ModelUuid model, AgentTag agent, Password password)
            throws JujuException, InterruptedException {
        return validate(target, model, agent, password, "");
    }

    /** The same for an agent that has a nonce, as a machine's does. */
    public Controller validate(Controller target, ModelUuid model, AgentTag agent, Password password, String nonce)
            throws JujuException, InterruptedException {
        try {
            return new Validation(dialler, model, agent, password, nonce).run(target);
        } catch (JujuException e) {
            throw e.hiding(password);
        }
    }

    /** Logs in anonymously, checks the controller's UUID and starts to watch its addresses. */
    public ControllerWatch watch(Controller controller) throws JujuException, InterruptedException {
        return ControllerWatch.open(dialler, controller);
    }

    /** Closes every connection: calls under way fail, and later ones throw {@link IllegalStateException}. */
    @Override
    public void close() {
        dialler.close();
    }
}
