package dev.steward.sandbox.juju;

import dev.steward.events.value.Address;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.function.Consumer;

/** A listening port and the connections that it accepted. */
record ListeningPort(Channel listener, ChannelGroup connections) {
    /** All stand-ins of the JVM share these threads, which do not keep the JVM alive. */
    private static final EventLoopGroup LOOPS = new MultiThreadIoEventLoopGroup(
            2, new DefaultThreadFactory("stand-in-controller", true), NioIoHandler.newFactory());

    static ListeningPort open(InetAddress host, Consumer<ChannelPipeline> setUp) {
        // The group stays closed, so a connection that is accepted while the port closes is closed too.
        var connections = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE, true);
        Channel listener = new ServerBootstrap()
                .group(LOOPS)
                .channel(NioServerSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        setUp.accept(channel.pipeline());
                        connections.add(channel);
                    }
                })
                .bind(host, 0)
                .syncUninterruptibly()
                .channel();
        return new ListeningPort(listener, connections);
    }

    Address address() {
        return new Address(NetUtil.toSocketAddressString((InetSocketAddress) listener.localAddress()));
    }

    void close() {
        listener.close().syncUninterruptibly();
        // Close from the socket's end of the pipeline. Otherwise the TLS close message would wait until the silence
        // ends.
        connections.stream()
                .map(connection -> connection.pipeline().firstContext())
                .filter(Objects::nonNull)
                .forEach(socketEnd -> socketEnd.close().awaitUninterruptibly());
        connections.close().awaitUninterruptibly();
    }
}
