package dev.steward.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * An API server on loopback that answers as a test tells it to, for behaviour that a real one cannot be made to show.
 */
final class ScriptedApiServer implements AutoCloseable {
    static final String EMPTY_LIST = "{\"metadata\":{\"resourceVersion\":\"1\"},\"items\":[]}";

    interface Script {
        void answer(Call call) throws IOException, InterruptedException;
    }

    record Call(HttpExchange exchange) {
        boolean has(String partOfUrl) {
            return exchange.getRequestURI().toString().contains(partOfUrl);
        }

        /** Begins a successful answer, or continues it. */
        void send(String text) throws IOException {
            if (exchange.getResponseCode() < 0) {
                exchange.sendResponseHeaders(200, 0);
            }
            exchange.getResponseBody().write(text.getBytes(UTF_8));
            exchange.getResponseBody().flush();
        }

        void refuse(int code) throws IOException {
            exchange.sendResponseHeaders(code, 0);
            send("Please try again later.");
        }

        void throttle(int seconds) throws IOException {
            exchange.getResponseHeaders().add("Retry-After", String.valueOf(seconds));
            refuse(429);
        }

        void hang() throws InterruptedException {
            new CountDownLatch(1).await();
        }
    }

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final HttpServer server;
    final Config config;

    ScriptedApiServer(Script script) {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            try (exchange) {
                script.answer(new Call(exchange));
            } catch (InterruptedException _) {
                // The test has ended.
            }
        });
        server.start();
        config = new ConfigBuilder(Config.empty())
                .withMasterUrl("http://127.0.0.1:" + server.getAddress().getPort())
                .withHttp2Disable(true)
                .build();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
