package dev.steward.sandbox.juju;

import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/**
 * Holds back a connection's bytes in both directions while the controller is silent. A closed connection is still
 * noticed.
 */
final class ConnectionStallingHandler extends ChannelDuplexHandler {
    /** The pipeline event that releases the held bytes. */
    static final Object RESUME = new Object();

    private final BooleanSupplier silent;
    private final Queue<Object> held = new ArrayDeque<>();

    ConnectionStallingHandler(BooleanSupplier silent) {
        this.silent = silent;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object bytes) {
        held.add(bytes);
        forwardHeld(context);
    }

    @Override
    public void flush(ChannelHandlerContext context) {
        if (!silent.getAsBoolean()) {
            context.flush();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (RESUME.equals(event)) {
            forwardHeld(context);
            context.fireChannelReadComplete();
            flush(context);
        } else {
            context.fireUserEventTriggered(event);
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        held.forEach(ReferenceCountUtil::release);
        held.clear();
    }

    private void forwardHeld(ChannelHandlerContext context) {
        while (!silent.getAsBoolean() && !held.isEmpty()) {
            context.fireChannelRead(held.remove());
        }
    }
}
