package dev.steward.system.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;

/**
 * A loopback proxy in front of a real API server, which holds or refuses chosen requests. A request is matched by
 * its first line, such as {@code GET /api/v1/namespaces/shop HTTP/1.1}. The proxy adds no credential.
 */
public final class FaultInjectingProxy implements AutoCloseable {
    private static final int HOLD = 0;

    /** Holds or refuses the matching requests until it is lifted or dropped. */
    public final class Fault {
        private final Predicate<String> requests;
        private final int status;
        private final CompletableFuture<Boolean> passes = new CompletableFuture<>();
        private final AtomicInteger hits = new AtomicInteger();

        private Fault(Predicate<String> requests, int status) {
            this.requests = requests;
            this.status = status;
            faults.add(this);
        }

        public int hits() {
            return hits.get();
        }

        public void awaitHits(int count) {
            await().until(() -> hits.get() >= count);
        }

        /** Ends the fault, and forwards the held requests to the server. */
        public void lift() {
            faults.remove(this);
            passes.complete(true);
        }

        /** Ends the fault, and discards the held requests. */
        public void drop() {
            faults.remove(this);
            passes.complete(false);
        }
    }

    private final List<Fault> faults = new CopyOnWriteArrayList<>();
    private final Queue<String> forwarded = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final ServerSocket listener = new ServerSocket(0, 200, InetAddress.getLoopbackAddress());
    private final URI server;
    private final SSLContext tls;

    public FaultInjectingProxy(Config cluster) throws Exception {
        server = URI.create(cluster.getMasterUrl());
        tls = SSLUtils.sslContext(null, SSLUtils.trustManagers(cluster));
        var _ = threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                var _ = threads.submit(() -> serve(client));
            }
        });
    }

    /**
     * Matches the requests that name the model. Every reconciliation begins with one, so to this model a fault in them
     * looks like a fault of the whole cluster.
     */
    public static Predicate<String> about(ModelDriver model) {
        return request -> request.contains(model.name().value())
                || request.contains(model.uuid().value());
    }

    public static Predicate<String> writesAbout(ModelDriver model) {
        return about(model).and(request -> !request.startsWith("GET "));
    }

    public String url() {
        return "http://" + listener.getInetAddress().getHostAddress() + ":" + listener.getLocalPort();
    }

    /** Writes a kubeconfig that points at this proxy. */
    public Path kubeconfig(Path dir, String token) {
        return OwnerOnlyFiles.write(dir.resolve("kubeconfig"), """
                apiVersion: v1
                kind: Config
                current-context: proxy
                contexts: [{name: proxy, context: {cluster: proxy, user: service}}]
                clusters: [{name: proxy, cluster: {server: "%s"}}]
                users: [{name: service, user: {token: "%s"}}]
                """.formatted(url(), token));
    }

    public Fault hold(Predicate<String> requests) {
        return new Fault(requests, HOLD);
    }

    public Fault refuse(Predicate<String> requests, int status) {
        return new Fault(requests, status);
    }

    /** Returns the matching requests that have reached the server. */
    public List<String> forwarded(Predicate<String> requests) {
        return forwarded.stream().filter(requests).toList();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
    }

    private Void serve(Socket client) throws Exception {
        try (client;
                Socket upstream = tls.getSocketFactory().createSocket(server.getHost(), server.getPort())) {
            client.setTcpNoDelay(true);
            upstream.setTcpNoDelay(true);
            var _ = threads.submit(() -> {
                try (client) {
                    return upstream.getInputStream().transferTo(client.getOutputStream());
                }
            });
            var in = new BufferedInputStream(client.getInputStream());
            while (true) {
                List<String> head = readHead(in);
                byte[] body = in.readNBytes(
                        Integer.parseInt(header(head, "content-length").orElse("0")));
                if (admit(head.getFirst(), client.getOutputStream())) {
                    forwarded.add(head.getFirst());
                    OutputStream out = upstream.getOutputStream();
                    out.write((String.join("\r\n", head) + "\r\n\r\n").getBytes(ISO_8859_1));
                    out.write(body);
                    if (header(head, "upgrade").equals(Optional.of("websocket"))) {
                        in.transferTo(out);
                    }
                }
            }
        }
    }

    private boolean admit(String request, OutputStream reply) throws Exception {
        for (Fault fault : faults) {
            if (fault.requests.test(request)) {
                fault.hits.incrementAndGet();
                if (fault.status != HOLD) {
                    String body =
                            "{\"apiVersion\":\"v1\",\"kind\":\"Status\",\"code\":%d,\"message\":\"refused with %<d\"}"
                                    .formatted(fault.status);
                    reply.write("HTTP/1.1 %d Refused\r\nContent-Length: %d\r\n\r\n%s"
                            .formatted(fault.status, body.length(), body)
                            .getBytes(ISO_8859_1));
                    return false;
                }
                return fault.passes.get();
            }
        }
        return true;
    }

    private static List<String> readHead(InputStream in) throws IOException {
        var head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString().strip().lines().toList();
    }

    private static Optional<String> header(List<String> head, String name) {
        return head.stream()
                .map(line -> line.toLowerCase(Locale.ROOT))
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst();
    }
}
