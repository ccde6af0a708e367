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
 * Dials a controller's addresses in their order, each a stagger after the last or as soon as one fails. The first
 * open WebSocket wins and all others are closed. Runs on the caller's thread; others only post outcomes to it.
 */
final class Race {
    private sealed interface Step {}

    private record Resolve(Address address) implements Step {}

    private record Dial(Address address, InetAddress ip) implements Step {}

    private sealed interface Outcome {}

    private record Resolved(Address address, List<InetAddress> ips) implements Outcome {}

    private record Opened(Connection connection) implements Outcome {}

    private record Failed(JujuException failure) implements Outcome {}

    private final Dialler dialler;
    private final String path;
    private final PinnedTls tls;
    private final Deque<Step> steps = new ArrayDeque<>();
    private final BlockingQueue<Outcome> outcomes = new LinkedBlockingQueue<>();
    private final List<Connection> losers = new ArrayList<>();
    private final List<JujuException> failures = new ArrayList<>();

    private Race(Dialler dialler, String path, PinnedTls tls) {
        this.dialler = dialler;
        this.path = path;
        this.tls = tls;
    }

    static Connection connect(Dialler dialler, Controller controller, String path)
            throws JujuException, InterruptedException {
        var race = new Race(dialler, path, PinnedTls.trusting(controller));
        controller.addresses().stream().distinct().map(Resolve::new).forEach(race.steps::add);
        try {
            return race.run();
        } finally {
            race.losers.forEach(Connection::close);
        }
    }

    private Connection run() throws JujuException, InterruptedException {
        long stagger = dialler.limits().stagger().toNanos();
        int running = 0;
        while (running > 0 || !steps.isEmpty()) {
            if (!steps.isEmpty()) {
                begin(steps.remove());
                running++;
            }
            Outcome outcome = steps.isEmpty() ? outcomes.take() : outcomes.poll(stagger, NANOSECONDS);
            if (outcome == null) {
                continue;
            }
            running--;
            switch (outcome) {
                case Resolved(Address address, List<InetAddress> ips) ->
                    ips.reversed().forEach(ip -> steps.addFirst(new Dial(address, ip)));
                case Failed(JujuException failure) -> failures.add(failure);
                case Opened(Connection winner) -> {
                    losers.remove(winner);
                    return winner;
                }
            }
        }
        throw allFailed();
    }

    private void begin(Step step) {
        switch (step) {
            case Resolve(Address address) -> post(address, dialler.resolve(address), ips -> new Resolved(address, ips));
            case Dial(Address address, InetAddress ip) -> {
                try {
                    Connection connection = dialler.dial(address, ip, path, tls);
                    losers.add(connection);
                    post(address, connection.opened(), _ -> new Opened(connection));
                } catch (JujuException forbidden) {
                    outcomes.add(new Failed(forbidden));
                }
            }
        }
    }

    private <T> void post(Address address, CompletableFuture<T> step, Function<T, Outcome> success) {
        var _ = step.orTimeout(dialler.limits().dial().toNanos(), NANOSECONDS)
                .thenApply(success)
                .exceptionally(failure -> new Failed(Failures.describe(address, failure)))
                .thenAccept(outcomes::add);
    }

    /** An address that was merely unreachable may yet be the right one, so its kind outranks the others. */
    private JujuException allFailed() {
        List<JujuException> sorted = failures.stream()
                .sorted(Comparator.comparing((JujuException failure) -> failure.kind() != Kind.UNREACHABLE)
                        .thenComparing(JujuException::toString))
                .toList();
        return JujuException.joining(sorted.getFirst().kind(), sorted);
    }
}
