package dev.steward.sandbox.juju;

import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.codec.http.websocketx.WebSocketServerProtocolHandler;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Upgrades an HTTP request for one of Juju's two API paths to a WebSocket, and gives it its own {@link JujuFacadeDispatcher}. */
final class WebSocketUpgradeHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    static final int MAX_MESSAGE_BYTES = 64 * 1024;
    private static final Pattern PATH = Pattern.compile("(?:/model/([0-9a-f-]{36}))?/api");

    private final StandInControllerState controller;
    private final JujuRpcReplyInterceptor interceptor;

    WebSocketUpgradeHandler(StandInControllerState controller, JujuRpcReplyInterceptor interceptor) {
        this.controller = controller;
        this.interceptor = interceptor;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
        Matcher path = PATH.matcher(request.uri());
        if (!path.matches()) {
            context.writeAndFlush(new DefaultFullHttpResponse(request.protocolVersion(), HttpResponseStatus.NOT_FOUND))
                    .addListener(ChannelFutureListener.CLOSE);
            return;
        }
        var session = new JujuFacadeDispatcher(controller, Objects.requireNonNullElse(path.group(1), ""));
        context.pipeline()
                .addLast(
                        new WebSocketServerProtocolHandler(request.uri()),
                        new WebSocketFrameAggregator(MAX_MESSAGE_BYTES),
                        new RpcFrameHandler(session, interceptor));
        context.fireChannelRead(request.retain());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        var _ = context.close();
    }
}
