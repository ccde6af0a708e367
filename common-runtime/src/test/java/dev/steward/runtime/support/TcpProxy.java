package dev.steward.runtime.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/**
 * A TCP proxy on loopback in front of a test's server. While it is frozen, it forwards nothing and keeps its
 * connections open, so callers hang.
 */
public final class TcpProxy implements AutoCloseable {
    private final ServerSocket listener;
    private final URI server;
    private volatile ThreadBlockingGate gate = new ThreadBlockingGate();
    private volatile boolean cut;

    TcpProxy(String address) {
        server = URI.create("tcp://" + address);
        gate.open();
        try {
            listener = new ServerSocket(0, 0, InetAddress.getByName(server.getHost()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Thread.startVirtualThread(this::accept);
    }

    String address() {
        return server.getHost() + ":" + listener.getLocalPort();
    }

    public void freeze() {
        gate = new ThreadBlockingGate();
    }

    /** Breaks each connection as soon as it is used. */
    public void cut() {
        cut = true;
    }

    public void restore() {
        cut = false;
        gate.open();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                Socket client = listener.accept();
                Thread.startVirtualThread(() -> connect(client));
            } catch (IOException closed) {
                return;
            }
        }
    }

    private void connect(Socket client) {
        try (client;
                var upstream = new Socket(server.getHost(), server.getPort())) {
            Thread.startVirtualThread(() -> copy(upstream, client));
            copy(client, upstream);
        } catch (IOException serverDown) {
            // The client finds its socket closed.
        }
    }

    private void copy(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            var buffer = new byte[16 << 10];
            for (int read; (read = from.getInputStream().read(buffer)) >= 0 && !cut; ) {
                gate.passUninterruptibly();
                to.getOutputStream().write(buffer, 0, read);
            }
        } catch (IOException hungUp) {
            // Closing this side tells the other party.
        }
    }

    @Override
    public void close() {
        try {
            listener.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
