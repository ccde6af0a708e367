package dev.steward.kubernetes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.SocketFactory;

/** A proxy in front of an API server. It lets each watch open, and then forwards none of its events. */
final class SilentWatchProxy implements AutoCloseable {
    private final Config server;
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    SilentWatchProxy(Config server) throws IOException, GeneralSecurityException {
        this.server = server;
        SocketFactory tls = SSLUtils.sslContext(SSLUtils.keyManagers(server), SSLUtils.trustManagers(server))
                .getSocketFactory();
        URI address = URI.create(server.getMasterUrl());
        var _ = threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                var _ = threads.submit(() -> relay(client, tls.createSocket(address.getHost(), address.getPort())));
            }
        });
    }

    Config config() {
        return new ConfigBuilder(server)
                .withMasterUrl("http://127.0.0.1:" + listener.getLocalPort())
                .withHttp2Disable(true)
                .build();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private Void relay(Socket client, Socket upstream) throws IOException {
        var watching = new AtomicBoolean();
        try (client;
                upstream) {
            var _ = threads.submit(() -> {
                for (String request = read(client); !request.isEmpty(); request = read(client)) {
                    watching.compareAndSet(false, request.contains("watch=true"));
                    upstream.getOutputStream().write(request.getBytes(ISO_8859_1));
                }
                return null;
            });
            for (String answer = read(upstream); !answer.isEmpty(); answer = read(upstream)) {
                if (!watching.get()) {
                    client.getOutputStream().write(answer.getBytes(ISO_8859_1));
                } else if (answer.startsWith("HTTP/1.1 ")) {
                    client.getOutputStream().write(answer.getBytes(ISO_8859_1), 0, answer.indexOf("\r\n\r\n") + 4);
                }
            }
            return null;
        }
    }

    /** Returns the empty string at the end of the stream. */
    private static String read(Socket socket) throws IOException {
        var buffer = new byte[16 * 1024];
        return new String(buffer, 0, Math.max(0, socket.getInputStream().read(buffer)), ISO_8859_1);
    }
}
