package dev.steward.sandbox.juju;

import dev.steward.events.value.Address;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Controller;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import io.netty.channel.ChannelPipeline;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Stands in for a Juju controller. It speaks Juju's wire protocol over TLS WebSockets, and has a CA of its own. It
 * checks passwords but not machine nonces, and never drops an agent for not pinging. Thread-safe.
 */
public final class StandInController implements AutoCloseable {
    private final StandInControllerState state;
    private final SslContext tls;
    private final InetAddress host;
    private final Map<Address, ListeningPort> ports = new ConcurrentHashMap<>();
    private volatile boolean silent;
    private volatile JujuRpcReplyInterceptor interceptor = JujuRpcReplyInterceptor.NONE;

    private StandInController(ControllerCertificates identity, InetAddress host) {
        this.host = host;
        tls = identity.tls();
        state = new StandInControllerState(
                new ControllerUuid(UUID.randomUUID().toString()),
                identity.caCert(),
                new StandInHostedModels(),
                new LoginRateLimiter(System::nanoTime),
                new AdvertisedControllerAddresses());
    }

    /** Starts a controller that listens on one free loopback port and advertises it. */
    public static StandInController start() {
        return startOn(InetAddress.getLoopbackAddress());
    }

    /** Starts a controller on this address of the machine, for clients that do not share its loopback. */
    public static StandInController startOn(InetAddress host) {
        if (host.isAnyLocalAddress()) {
            throw new IllegalArgumentException("the stand-in listens on one address, which it can advertise");
        }
        return start("juju-apiserver", host);
    }

    /**
     * Starts a controller whose certificate is for the given name. Clients should accept only
     * {@code juju-apiserver}.
     */
    public static StandInController startNamed(String certificateName) {
        return start(certificateName, InetAddress.getLoopbackAddress());
    }

    private static StandInController start(String certificateName, InetAddress host) {
        var controller = new StandInController(ControllerCertificates.generate(certificateName), host);
        controller.advertise(List.of(controller.listen()));
        return controller;
    }

    /** Returns Juju's hash of an agent's password: the first 18 bytes of its SHA-512, in Base64. */
    public static String passwordHash(String password) {
        return StandInHostedModels.hash(password);
    }

    /** Returns the UUID, the CA and the advertised addresses, whether or not anything listens on those. */
    public Controller details() {
        return new Controller(state.uuid(), state.advertisement().addresses(), state.caCert());
    }

    public void addModel(ModelUuid model, ModelName name) {
        state.models().add(model, name);
    }

    /**
     * Lets the agent log in with the password that has this {@linkplain #passwordHash hash}. It replaces any earlier
     * password.
     */
    public void addAgent(ModelUuid model, AgentTag agent, String passwordHash) {
        state.models().addAgent(model, agent, passwordHash);
    }

    /** Returns the agent of each successful login, oldest first. */
    public List<AgentTag> logins(ModelUuid model) {
        return state.models().logins(model);
    }

    /** Opens one more port, without advertising it. */
    public Address listen() {
        return open(host);
    }

    /** Opens one more port on the given loopback address, without advertising it. */
    public Address listen(InetAddress loopback) {
        if (!loopback.isLoopbackAddress()) {
            throw new IllegalArgumentException("the stand-in listens on loopback only");
        }
        return open(loopback);
    }

    /** Sets the addresses that the controller gives out and notifies its watchers, even if they are the same. */
    public void advertise(List<Address> addresses) {
        state.advertisement().set(addresses);
    }

    /** Closes the port and its connections. The advertised addresses do not change. */
    public void stopListening(Address address) {
        ListeningPort port = ports.remove(address);
        if (port == null) {
            throw new IllegalArgumentException("the stand-in does not listen on " + address.value());
        }
        port.close();
    }

    /** Admits {@code burst} agent logins at once and one more per {@code refill}; the rest get {@code try again}. */
    public void limitLogins(int burst, Duration refill) {
        state.loginLimit().set(burst, refill);
    }

    /** Sends every login to the model on to another controller, as a proxying controller does. */
    public void redirect(ModelUuid model, Controller to) {
        state.models().redirect(model, to);
    }

    /** Stops answering on all connections, even to a TLS handshake. New connections are still accepted. */
    public void goSilent() {
        silent = true;
    }

    /** Ends the silence, and answers what arrived during it on connections that are still open. */
    public void resume() {
        silent = false;
        ports.values().stream()
                .flatMap(port -> port.connections().stream())
                .forEach(connection -> connection.pipeline().fireUserEventTriggered(ConnectionStallingHandler.RESUME));
    }

    /** Passes every later reply, on old and new connections, through the interceptor. */
    public void intercept(JujuRpcReplyInterceptor interceptor) {
        this.interceptor = interceptor;
    }

    /** Returns the number of open TCP connections, whether or not they have logged in. */
    public int connections() {
        return ports.values().stream()
                .mapToInt(port -> port.connections().size())
                .sum();
    }

    @Override
    public void close() {
        ports.values().forEach(ListeningPort::close);
        ports.clear();
    }

    private Address open(InetAddress address) {
        ListeningPort port = ListeningPort.open(address, this::setUp);
        ports.put(port.address(), port);
        return port.address();
    }

    private void setUp(ChannelPipeline pipeline) {
        SslHandler handshake = tls.newHandler(pipeline.channel().alloc());
        // The handshake must not time out, because a silence may last for any time.
        handshake.setHandshakeTimeoutMillis(0);
        pipeline.addLast(
                new ConnectionStallingHandler(() -> silent),
                handshake,
                new HttpServerCodec(),
                new HttpObjectAggregator(WebSocketUpgradeHandler.MAX_MESSAGE_BYTES),
                new WebSocketUpgradeHandler(state, (request, reply) -> interceptor.intercept(request, reply)));
    }
}
