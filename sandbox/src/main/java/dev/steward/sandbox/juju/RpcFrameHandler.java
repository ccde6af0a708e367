package dev.steward.sandbox.juju;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns WebSocket messages into facade requests, and their responses into messages. Any other message closes the
 * connection.
 */
@SuppressWarnings("FutureReturnValueIgnored") // If a reply cannot be written, the client has gone.
final class RpcFrameHandler extends SimpleChannelInboundHandler<TextWebSocketFrame> {
    private static final JsonMapper JSON = JsonMapper.shared();

    private final JujuFacadeDispatcher session;
    private final JujuRpcReplyInterceptor interceptor;

    RpcFrameHandler(JujuFacadeDispatcher session, JujuRpcReplyInterceptor interceptor) {
        this.session = session;
        this.interceptor = interceptor;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, TextWebSocketFrame message) {
        JsonNode frame = JSON.readTree(message.text());
        JujuFacadeRequest request = JujuFacadeRequest.of(frame);
        if (request.number() < 1) {
            context.close();
            return;
        }
        session.answer(request)
                .handle((response, failure) -> reply(request, response, failure))
                .thenAccept(reply -> interceptor
                        .intercept(frame, reply)
                        .ifPresent(text -> context.writeAndFlush(new TextWebSocketFrame(text))))
                .exceptionally(_ -> {
                    context.close();
                    return null;
                });
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        session.end();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        context.close();
    }

    private static ObjectNode reply(JujuFacadeRequest request, @Nullable Object response, @Nullable Throwable failure) {
        ObjectNode reply = JSON.createObjectNode().put("request-id", request.number());
        if (failure instanceof JujuFacadeException refusal) {
            reply.put("error", refusal.getMessage());
            if (!refusal.code().isEmpty()) {
                reply.put("error-code", refusal.code());
            }
            if (!refusal.info().isEmpty()) {
                reply.set("error-info", JSON.valueToTree(refusal.info()));
            }
        }
        return reply.set("response", JSON.valueToTree(response == null ? Map.of() : response));
    }
}
