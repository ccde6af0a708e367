package dev.steward.juju;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.steward.events.value.Address;
import dev.steward.juju.JujuException.Kind;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;

/** One WebSocket to a controller. Calls may overlap. A time-out or an interrupt closes it. It is thread-safe. */
final class JujuControllerConnection implements AutoCloseable {
    /** The version is fixed, because a controller does not list the Pinger facade for an anonymous login. */
    private static final JujuFacadeCall PING = new JujuFacadeCall("Pinger", 1, "Ping");

    private final Address address;
    private final Channel channel;
    private final RpcReplyDispatcher dispatcher;
    private final JujuConnectionLimits limits;
    private final AtomicLong lastRequestId = new AtomicLong();

    private volatile Instant lastHeard = Instant.now();

    JujuControllerConnection(
            Address address, Channel channel, RpcReplyDispatcher dispatcher, JujuConnectionLimits limits) {
        this.address = address;
        this.channel = channel;
        this.dispatcher = dispatcher;
        this.limits = limits;
    }

    Address address() {
        return address;
    }

    Instant lastHeard() {
        return lastHeard;
    }

    /** Returns a future that completes when calls may be made. */
    CompletableFuture<?> opened() {
        return dispatcher.opened();
    }

    JujuFacadeReply call(JujuFacadeCall call) throws JujuException, InterruptedException {
        return await(send(call, limits.call()));
    }

    /** Makes a call without a time limit. Only {@link #keepAlive} notices if the controller has gone in the meantime. */
    JujuFacadeReply callWithoutTimeout(JujuFacadeCall call) throws JujuException, InterruptedException {
        return await(send(call));
    }

    /** Pings until the connection ends, and ends it when a ping fails or goes unanswered. */
    void keepAlive() {
        long interval = limits.pingInterval().toNanos();
        Future<?> pings = channel.eventLoop().scheduleWithFixedDelay(this::ping, interval, interval, NANOSECONDS);
        channel.closeFuture().addListener(_ -> pings.cancel(false));
    }

    @Override
    public void close() {
        end(new ClosedChannelException());
    }

    private void ping() {
        var _ = send(PING, limits.pingTimeout()).thenAccept(reply -> {
            try {
                reply.response();
            } catch (JujuException refused) {
                // A refused ping counts as a lost connection. Its code says nothing about what the controller supports.
                end(JujuException.joining(Kind.UNREACHABLE, List.of(refused)));
            }
        });
    }

    private CompletableFuture<JujuFacadeReply> send(JujuFacadeCall call, Duration limit) {
        return send(call).orTimeout(limit.toNanos(), NANOSECONDS).exceptionallyCompose(failure -> {
            Throwable cause = failure instanceof TimeoutException
                    ? JujuException.at(address, Kind.UNREACHABLE, "it did not answer " + call + " in time")
                    : failure;
            end(cause);
            return CompletableFuture.failedFuture(cause);
        });
    }

    private CompletableFuture<JujuFacadeReply> send(JujuFacadeCall call) {
        long requestId = lastRequestId.incrementAndGet();
        CompletableFuture<JujuFacadeReply> reply = dispatcher.expect(requestId).thenApply(frame -> {
            lastHeard = Instant.now();
            return new JujuFacadeReply(address, call, frame);
        });
        if (!reply.isDone()) {
            channel.writeAndFlush(new TextWebSocketFrame(call.frame(requestId)))
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        }
        return reply;
    }

    private JujuFacadeReply await(CompletableFuture<JujuFacadeReply> reply) throws JujuException, InterruptedException {
        try {
            return reply.get();
        } catch (ExecutionException e) {
            throw JujuExceptionTranslator.translate(address, e);
        } catch (InterruptedException e) {
            close();
            throw e;
        }
    }

    private void end(Throwable cause) {
        dispatcher.fail(cause);
        if (channel.isOpen()) {
            var _ = channel.close();
        }
    }
}
