package dev.steward.juju;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Hands each reply on a connection to the call that waits for it, in any order. The first failure ends the connection,
 * and every waiting or later call fails with it.
 */
final class RpcReplyDispatcher extends SimpleChannelInboundHandler<Object> {
    private final CompletableFuture<Boolean> opened = new CompletableFuture<>();
    private final Map<Long, CompletableFuture<JsonNode>> waiting = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

    /** Returns a future that completes once the certificate has been verified and the WebSocket is open. */
    CompletableFuture<?> opened() {
        return opened;
    }

    CompletableFuture<JsonNode> expect(long requestId) {
        var reply = new CompletableFuture<JsonNode>();
        waiting.put(requestId, reply);
        // This is read after the put, so that either this thread or the failing one sees the other's write.
        Throwable cause = failure.get();
        if (cause != null) {
            fail(cause);
        }
        return reply;
    }

    void fail(Throwable cause) {
        Throwable earlier = failure.compareAndExchange(null, cause);
        Throwable first = earlier == null ? cause : earlier;
        opened.completeExceptionally(first);
        waiting.values().removeIf(reply -> {
            reply.completeExceptionally(first);
            return true;
        });
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Object message) {
        if (!(message instanceof TextWebSocketFrame text)) {
            throw new DecoderException("not a text message");
        }
        JsonNode frame = JsonMapper.shared().readTree(text.text());
        CompletableFuture<JsonNode> reply =
                waiting.remove(frame.path("request-id").longValue(0));
        if (reply == null) {
            throw new DecoderException("not the reply to an open call");
        }
        reply.complete(frame);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
            opened.complete(true);
        }
    }

    /**
     * Closes the connection if its buffer is full. Calls are small, so only a peer that pings and never reads fills it.
     */
    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (!context.channel().isWritable()) {
            exceptionCaught(context, new IOException("the peer does not read"));
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
        var _ = context.close();
    }

    /**
     * Fails the waiting calls. If an exception caused the closing, Netty has delivered it first, and the calls get
     * that.
     */
    @Override
    public void channelInactive(ChannelHandlerContext context) {
        fail(new ClosedChannelException());
    }
}
