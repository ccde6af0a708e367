package dev.steward.juju;

import dev.steward.events.value.Address;
import dev.steward.juju.JujuException.Kind;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketHandshakeException;
import io.netty.handler.ssl.NotSslRecordException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;
import tools.jackson.core.JacksonException;

/**
 * Translates the exceptions of Netty, TLS and Jackson into a {@link JujuException}. It reads only their types, because
 * their messages hold local ports and bytes that the peer sent.
 */
final class JujuExceptionTranslator {
    private JujuExceptionTranslator() {}

    static JujuException translate(Address address, Throwable failure) {
        List<Throwable> chain =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        for (Throwable link : chain) {
            if (link instanceof JujuException described) {
                return described;
            }
        }
        Cause cause = causeOf(chain);
        return JujuException.at(address, cause.kind(), cause.description());
    }

    private record Cause(Kind kind, String description) {}

    private static Cause causeOf(List<Throwable> chain) {
        if (has(chain, CertificateExpiredException.class) || has(chain, CertificateNotYetValidException.class)) {
            return new Cause(Kind.CERTIFICATE, "its certificate has expired or is not valid yet");
        }
        if (has(chain, CertificateException.class)) {
            return new Cause(
                    Kind.CERTIFICATE,
                    "its certificate is not one that the given CA issued for " + PinnedTls.SERVER_NAME);
        }
        if (has(chain, NotSslRecordException.class)) {
            return new Cause(Kind.PROTOCOL, "it does not speak TLS");
        }
        if (has(chain, SSLHandshakeException.class)) {
            return new Cause(Kind.PROTOCOL, "the TLS handshake failed");
        }
        if (has(chain, WebSocketHandshakeException.class)) {
            return new Cause(Kind.PROTOCOL, "it does not serve the Juju API");
        }
        if (chain.stream().anyMatch(JujuExceptionTranslator::isTooLong)) {
            return new Cause(Kind.PROTOCOL, "its reply is too large");
        }
        if (has(chain, JacksonException.class) || has(chain, DecoderException.class)) {
            return new Cause(Kind.PROTOCOL, "its reply is not a Juju frame");
        }
        return new Cause(Kind.UNREACHABLE, outage(chain));
    }

    private static String outage(List<Throwable> chain) {
        if (has(chain, UnknownHostException.class)) {
            return "the name does not resolve";
        }
        if (has(chain, TimeoutException.class)) {
            return "it did not answer in time";
        }
        if (has(chain, ConnectException.class)) {
            return "it refused the connection";
        }
        if (has(chain, NoRouteToHostException.class)) {
            return "there is no route to it";
        }
        return "the connection failed";
    }

    private static boolean isTooLong(Throwable failure) {
        return failure instanceof TooLongFrameException
                || (failure instanceof CorruptedWebSocketFrameException corrupted
                        && corrupted.closeStatus().equals(WebSocketCloseStatus.MESSAGE_TOO_BIG));
    }

    private static boolean has(List<Throwable> chain, Class<? extends Throwable> type) {
        return chain.stream().anyMatch(type::isInstance);
    }
}
