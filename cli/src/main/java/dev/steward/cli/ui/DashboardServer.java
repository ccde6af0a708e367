package dev.steward.cli.ui;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.steward.events.codec.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves the dashboard's static files, and the content of each screen as JSON. It is read-only. */
public final class DashboardServer implements AutoCloseable {
    private static final Map<String, String> FILES =
            Map.of("index.html", "text/html", "app.js", "text/javascript", "style.css", "text/css");

    private static final Pattern LOCAL_OR_LITERAL = Pattern.compile("localhost|[0-9.]+|\\[[0-9a-f:.]+]");

    record ApiResponse(
            DashboardTopicFollower.KafkaStatus kafka,
            Map<String, DashboardPageFactory.Count> counts,
            @Nullable DashboardPage page) {}

    private final HttpServer server;
    private final List<String> hosts;
    private final DashboardTopicFollower live;

    private DashboardServer(HttpServer server, List<String> hosts, DashboardTopicFollower live) {
        this.server = server;
        this.hosts = hosts;
        this.live = live;
    }

    public static DashboardServer start(InetSocketAddress address, List<String> hosts, DashboardTopicFollower live)
            throws IOException {
        var dashboard = new DashboardServer(HttpServer.create(address, 0), hosts, live);
        dashboard.server.createContext("/", dashboard::handle);
        dashboard.server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        dashboard.server.start();
        return dashboard;
    }

    public String address() {
        InetAddress host = server.getAddress().getAddress();
        String name = host.isAnyLocalAddress()
                ? "localhost"
                : host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress();
        return "http://" + name + ":" + server.getAddress().getPort() + "/";
    }

    @Override
    public void close() {
        server.stop(0);
    }

    /**
     * Returns whether the Host header is allowed. This prevents DNS rebinding, by which the scripts of another site
     * could read the responses.
     */
    static boolean isExpected(String hostHeader, List<String> hosts) {
        String name = hostHeader.toLowerCase(Locale.ROOT).replaceFirst(":[0-9]+$", "");
        return LOCAL_OR_LITERAL.matcher(name).matches() || hosts.stream().anyMatch(name::equalsIgnoreCase);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String file = path.equals("/") ? "index.html" : path.substring(1);
            String type = FILES.get(file);
            if (!isExpected(requireNonNullElse(exchange.getRequestHeaders().getFirst("Host"), ""), hosts)) {
                reply(
                        exchange,
                        403,
                        "text/plain",
                        "To reach the dashboard under this name, start it with --host NAME.\n");
            } else if (!exchange.getRequestMethod().equals("GET")) {
                exchange.getResponseHeaders().set("Allow", "GET");
                exchange.sendResponseHeaders(405, -1);
            } else if (path.startsWith("/api/")) {
                reply(
                        exchange,
                        200,
                        "application/json",
                        Json.write(apiResponse(path.substring("/api/".length()), exchange.getRequestURI())));
            } else if (type != null) {
                try (InputStream content = requireNonNull(DashboardServer.class.getResourceAsStream(file))) {
                    reply(exchange, 200, type, new String(content.readAllBytes(), UTF_8));
                }
            } else {
                reply(exchange, 404, "text/plain", "There is no such page.\n");
            }
        }
    }

    private ApiResponse apiResponse(String path, URI request) {
        List<String> search = List.of(
                        parameter(request, "q").toLowerCase(Locale.ROOT).split("\\s+"))
                .stream()
                .filter(word -> !word.isEmpty())
                .toList();
        String page = parameter(request, "page");
        return live.read(readModel -> {
            var pages = new DashboardPageFactory(
                    readModel, search, page.matches("[0-9]{1,6}") ? Integer.parseInt(page) : 0);
            return new ApiResponse(
                    live.kafkaStatus(), pages.counts(), pages.at(path).orElse(null));
        });
    }

    private static String parameter(URI request, String name) {
        return Stream.of(requireNonNullElse(request.getRawQuery(), "").split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst()
                .orElse("");
    }

    private static void reply(HttpExchange exchange, int status, String type, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        exchange.getResponseHeaders()
                .set(
                        "Content-Security-Policy",
                        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.getResponseHeaders().set("Cache-Control", "no-store");
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
