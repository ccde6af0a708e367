package dev.steward.juju;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.steward.events.value.Controller;
import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.io.ByteArrayInputStream;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLException;

/**
 * A TLS context that trusts only one controller's CA, and expects the name that every Juju controller's certificate
 * has.
 */
record PinnedTls(SslContext context) {
    static final String SERVER_NAME = "juju-apiserver";

    static PinnedTls trusting(Controller controller) throws JujuException {
        try {
            return new PinnedTls(SslContextBuilder.forClient()
                    .sslProvider(SslProvider.JDK)
                    .trustManager(new ByteArrayInputStream(controller.caCert().getBytes(UTF_8)))
                    .endpointIdentificationAlgorithm("HTTPS")
                    // The JDK leaves a name without a dot out of SNI unless it is told.
                    .serverName(new SNIHostName(SERVER_NAME))
                    .build());
        } catch (IllegalArgumentException | SSLException _) {
            throw JujuException.at(
                    controller.addresses().getFirst(),
                    JujuException.Kind.CERTIFICATE,
                    "the CA certificate given for it cannot be read");
        }
    }

    /** Returns a handler without a handshake time-out, since the whole dial has one. */
    SslHandler newHandler(ByteBufAllocator allocator, int port) {
        SslHandler handler = context.newHandler(allocator, SERVER_NAME, port);
        handler.setHandshakeTimeoutMillis(0);
        return handler;
    }
}
