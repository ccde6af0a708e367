package dev.steward.juju;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.steward.events.value.Address;
import dev.steward.juju.JujuException.Kind;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Owns the client's threads, and is the only place where a socket is opened. No method blocks but {@link #close}. */
final class WebSocketConnector implements AutoCloseable {
    /** Resolves a host name, and may block. */
    interface Resolver {
        InetAddress[] resolve(String name) throws UnknownHostException;
    }

    private final JujuConnectionLimits limits;
    private final Resolver resolver;
    private final Function<InetAddress, Optional<String>> guard;
    private final EventLoopGroup loops;
    private final ExecutorService lookupThreads;

    private WebSocketConnector(
            JujuConnectionLimits limits,
            Resolver resolver,
            Function<InetAddress, Optional<String>> guard,
            EventLoopGroup loops) {
        this.limits = limits;
        this.resolver = resolver;
        this.guard = guard;
        this.loops = loops;
        // These are platform threads, because the system's resolver would pin a virtual thread's carrier.
        this.lookupThreads = Executors.newCachedThreadPool(new DefaultThreadFactory("juju-look-up", true));
    }

    static WebSocketConnector start(
            JujuConnectionLimits limits, Resolver resolver, Function<InetAddress, Optional<String>> guard) {
        int threads = Math.min(4, Runtime.getRuntime().availableProcessors());
        var factory = new DefaultThreadFactory("juju-client", true);
        return new WebSocketConnector(
                limits, resolver, guard, new MultiThreadIoEventLoopGroup(threads, factory, NioIoHandler.newFactory()));
    }

    JujuConnectionLimits limits() {
        return limits;
    }

    CompletableFuture<List<InetAddress>> resolve(Address address) {
        if (lookupThreads.isShutdown()) {
            throw new IllegalStateException("the Juju client is closed");
        }
        InetAddress literal = NetUtil.createInetAddressFromIpAddressString(address.host());
        if (literal != null) {
            return CompletableFuture.completedFuture(List.of(literal));
        }
        return CompletableFuture.supplyAsync(() -> lookUp(address.host()), lookupThreads);
    }

    /** Begins to connect. It dials the very IP address that the guard has checked, and never resolves the name again. */
    JujuControllerConnection dial(Address address, InetAddress ip, String path, PinnedTls tls) throws JujuException {
        Optional<String> forbidden = guard.apply(ip);
        if (forbidden.isPresent()) {
            throw JujuException.at(
                    address, Kind.FORBIDDEN_ADDRESS, "Steward never dials a " + forbidden.get() + " address");
        }
        var dispatcher = new RpcReplyDispatcher();
        ChannelFuture connecting = new Bootstrap()
                .group(loops)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        channel.pipeline()
                                .addLast(
                                        tls.newHandler(channel.alloc(), address.port()),
                                        new HttpClientCodec(),
                                        new HttpObjectAggregator(limits.replyBytes()),
                                        webSocket(address, path),
                                        new WebSocketFrameAggregator(limits.replyBytes()),
                                        dispatcher);
                    }
                })
                .connect(new InetSocketAddress(ip, address.port()));
        connecting.addListener(connected -> {
            if (!connected.isSuccess()) {
                dispatcher.fail(connected.cause());
            }
        });
        return new JujuControllerConnection(address, connecting.channel(), dispatcher, limits);
    }

    @Override
    public void close() {
        lookupThreads.shutdownNow();
        loops.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
    }

    private List<InetAddress> lookUp(String name) {
        try {
            return List.of(resolver.resolve(name));
        } catch (UnknownHostException e) {
            throw new CompletionException(e);
        }
    }

    private WebSocketClientProtocolHandler webSocket(Address address, String path) {
        return new WebSocketClientProtocolHandler(WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri("wss://" + address.value() + path)
                .maxFramePayloadLength(limits.replyBytes())
                // This never applies, because HappyEyeballsDialer's time-out for the whole dial is shorter.
                .handshakeTimeoutMillis(limits.dial().plusSeconds(10).toMillis())
                // By default, closing would wait without end for a hanging peer to take the close frame.
                .forceCloseTimeoutMillis(0)
                .build());
    }
}
