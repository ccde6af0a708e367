package dev.steward.juju;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.steward.events.value.Address;
import dev.steward.juju.JujuClient.Limits;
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

/** One WebSocket to a controller. Calls may overlap. A time-out or an interrupt closes it. Thread-safe. */
final class Connection implements AutoCloseable {
    /** An anonymous login is not told of Pinger, so its version is not negotiated. */
    private static final Call PING = new Call("Pinger", 1, "Ping");

    private final Address address;
    private final Channel channel;
    private final Inbox inbox;
    private final Limits limits;
    private final AtomicLong lastRequestId = new AtomicLong();

    private volatile Instant lastHeard = Instant.now();

    Connection(Address address, Channel channel, Inbox inbox, Limits limits) {
        this.address = address;
        this.channel = channel;
        this.inbox = inbox;
        this.limits = limits;
    }

    Address address() {
        return address;
    }

    Instant lastHeard() {
        return lastHeard;
    }

    /** Completes when calls may be made. */
    CompletableFuture<?> opened() {
        return inbox.opened();
    }

    Reply call(Call call) throws JujuException, InterruptedException {
        return await(send(call, limits.call()));
    }

    /** A call that may take any time. Only pings notice if the peer has gone meanwhile. */
    Reply callAndWait(Call call) throws JujuException, InterruptedException {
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
                // Whatever its code, it tells of this connection, not of what the controller supports or allows.
                end(JujuException.joining(Kind.UNREACHABLE, List.of(refused)));
            }
        });
    }

    private CompletableFuture<Reply> send(Call call, Duration limit) {
        return send(call).orTimeout(limit.toNanos(), NANOSECONDS).exceptionallyCompose(failure -> {
            Throwable cause = failure instanceof TimeoutException
                    ? JujuException.at(address, Kind.UNREACHABLE, "it did not answer " + call + " in time")
                    : failure;
            end(cause);
            return CompletableFuture.failedFuture(cause);
        });
    }

    private CompletableFuture<Reply> send(Call call) {
        long requestId = lastRequestId.incrementAndGet();
        CompletableFuture<Reply> reply = inbox.expect(requestId).thenApply(frame -> {
            lastHeard = Instant.now();
            return new Reply(address, call, frame);
        });
        if (!reply.isDone()) {
            channel.writeAndFlush(new TextWebSocketFrame(call.frame(requestId)))
                    .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
        }
        return reply;
    }

    private Reply await(CompletableFuture<Reply> reply) throws JujuException, InterruptedException {
        try {
            return reply.get();
        } catch (ExecutionException e) {
            throw Failures.describe(address, e);
        } catch (InterruptedException e) {
            close();
            throw e;
        }
    }

    private void end(Throwable cause) {
        inbox.fail(cause);
        if (channel.isOpen()) {
            var _ = channel.close();
        }
    }
}
