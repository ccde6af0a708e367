package dev.steward.juju;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.juju.JujuException.Kind;
import java.net.InetAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/**
 * Dials a controller's addresses in order, as Happy Eyeballs does. Each dial starts after a short delay, or as soon as an
 * earlier one fails. The first open WebSocket wins, and all others are closed. The logic runs on the caller's thread, to
 * which other threads only post results.
 */
final class HappyEyeballsDialer {
    private sealed interface Step {}

    private record Resolve(Address address) implements Step {}

    private record Dial(Address address, InetAddress ip) implements Step {}

    private sealed interface StepResult {}

    private record Resolved(Address address, List<InetAddress> ips) implements StepResult {}

    private record Opened(JujuControllerConnection connection) implements StepResult {}

    private record Failed(JujuException failure) implements StepResult {}

    private final WebSocketConnector connector;
    private final String path;
    private final PinnedTls tls;
    private final Deque<Step> steps = new ArrayDeque<>();
    private final BlockingQueue<StepResult> results = new LinkedBlockingQueue<>();
    private final List<JujuControllerConnection> losers = new ArrayList<>();
    private final List<JujuException> failures = new ArrayList<>();

    private HappyEyeballsDialer(WebSocketConnector connector, String path, PinnedTls tls) {
        this.connector = connector;
        this.path = path;
        this.tls = tls;
    }

    static JujuControllerConnection connect(WebSocketConnector connector, Controller controller, String path)
            throws JujuException, InterruptedException {
        var dialer = new HappyEyeballsDialer(connector, path, PinnedTls.trusting(controller));
        controller.addresses().stream().distinct().map(Resolve::new).forEach(dialer.steps::add);
        try {
            return dialer.run();
        } finally {
            dialer.losers.forEach(JujuControllerConnection::close);
        }
    }

    private JujuControllerConnection run() throws JujuException, InterruptedException {
        long stagger = connector.limits().stagger().toNanos();
        int running = 0;
        while (running > 0 || !steps.isEmpty()) {
            if (!steps.isEmpty()) {
                begin(steps.remove());
                running++;
            }
            StepResult result = steps.isEmpty() ? results.take() : results.poll(stagger, NANOSECONDS);
            if (result == null) {
                continue;
            }
            running--;
            switch (result) {
                case Resolved(Address address, List<InetAddress> ips) ->
                    ips.reversed().forEach(ip -> steps.addFirst(new Dial(address, ip)));
                case Failed(JujuException failure) -> failures.add(failure);
                case Opened(JujuControllerConnection winner) -> {
                    losers.remove(winner);
                    return winner;
                }
            }
        }
        throw allFailed();
    }

    private void begin(Step step) {
        switch (step) {
            case Resolve(Address address) ->
                post(address, connector.resolve(address), ips -> new Resolved(address, ips));
            case Dial(Address address, InetAddress ip) -> {
                try {
                    JujuControllerConnection connection = connector.dial(address, ip, path, tls);
                    losers.add(connection);
                    post(address, connection.opened(), _ -> new Opened(connection));
                } catch (JujuException forbidden) {
                    results.add(new Failed(forbidden));
                }
            }
        }
    }

    private <T> void post(Address address, CompletableFuture<T> step, Function<T, StepResult> success) {
        var _ = step.orTimeout(connector.limits().dial().toNanos(), NANOSECONDS)
                .thenApply(success)
                .exceptionally(failure -> new Failed(JujuExceptionTranslator.translate(address, failure)))
                .thenAccept(results::add);
    }

    /** Joins the failures. The kind is UNREACHABLE if any address was, because that one may still be the right one. */
    private JujuException allFailed() {
        List<JujuException> sorted = failures.stream()
                .sorted(Comparator.comparing((JujuException failure) -> failure.kind() != Kind.UNREACHABLE)
                        .thenComparing(JujuException::toString))
                .toList();
        return JujuException.joining(sorted.getFirst().kind(), sorted);
    }
}
