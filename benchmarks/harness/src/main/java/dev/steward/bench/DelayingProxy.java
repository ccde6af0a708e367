package dev.steward.bench;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A TCP proxy on loopback that delays all bytes on their way to the server. */
final class DelayingProxy implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    DelayingProxy(int serverPort, Duration delay) throws IOException {
        var _ = threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                var server = new Socket(InetAddress.getLoopbackAddress(), serverPort);
                var _ = threads.submit(() -> copy(client, server, delay));
                var _ = threads.submit(() -> copy(server, client, Duration.ZERO));
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    /**
     * Copies the bytes after the delay. It keeps reading while earlier bytes wait, so that the delays do not add up.
     */
    private static long copy(Socket from, Socket to, Duration delay) throws IOException {
        try (to;
                var line = Executors.newSingleThreadScheduledExecutor(
                        Thread.ofVirtual().factory())) {
            to.setTcpNoDelay(true);
            var buffer = new byte[64 << 10];
            long total = 0;
            for (int read; (read = from.getInputStream().read(buffer)) >= 0; total += read) {
                byte[] bytes = Arrays.copyOf(buffer, read);
                var _ = line.schedule(
                        () -> new ByteArrayInputStream(bytes).transferTo(to.getOutputStream()),
                        delay.toNanos(),
                        TimeUnit.NANOSECONDS);
            }
            return total;
        }
    }
}
