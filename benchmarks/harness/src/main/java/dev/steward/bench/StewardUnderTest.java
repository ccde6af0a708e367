package dev.steward.bench;

import static java.util.stream.Collectors.joining;

import dev.steward.client.EventSender;
import dev.steward.client.KafkaConnection;
import dev.steward.client.StatusReportTopicReader;
import dev.steward.events.input.Event;
import dev.steward.events.report.Report;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs some of the services as they ship, sends them events and waits for their reports. Thread-safe. */
final class StewardUnderTest implements AutoCloseable {
    static final Path CHECKOUT = Path.of("").toAbsolutePath();

    private final BenchmarkTestbed testbed;
    private final int heap;
    private final Map<String, String> environment = new HashMap<>();
    private final List<BenchmarkedJvmProcess> processes = new ArrayList<>();
    private final Map<List<?>, Report> latest = new ConcurrentHashMap<>();
    private final Map<List<?>, CompletableFuture<Report>> nextReports = new ConcurrentHashMap<>();
    private final AtomicLong version = new AtomicLong();
    private final EventSender sender;
    private @Nullable Thread reader;
    private volatile boolean closed;

    StewardUnderTest(BenchmarkTestbed testbed, int heapMebibytes, Map<String, String> settings) {
        this.testbed = testbed;
        this.heap = heapMebibytes;
        environment.put("STEWARD_KAFKA_BOOTSTRAP", testbed.kafka.bootstrap());
        environment.put("STEWARD_DATABASE_URL", testbed.postgres.url());
        environment.put("SERVER_PORT", "0");
        // The stand-in controller limits no contender's logins, so Steward must not pace its own.
        environment.put("STEWARD_LOGINS_BURST", "10000");
        environment.put("STEWARD_LOGINS_INTERVAL", "1ms");
        environment.putAll(settings);
        sender = EventSender.open(KafkaConnection.to(testbed.kafka.bootstrap()));
        testbed.register(this);
    }

    /** Starts only these services, and waits until they are ready. */
    static StewardUnderTest start(BenchmarkTestbed testbed, int heapMebibytes, StewardService... services) {
        var steward = new StewardUnderTest(
                testbed,
                heapMebibytes,
                Map.of("STEWARD_PEERS", Stream.of(services).map(String::valueOf).collect(joining(","))));
        Stream.of(services).forEach(steward::launch);
        steward.processes.forEach(BenchmarkedJvmProcess::awaitReady);
        return steward;
    }

    BenchmarkedJvmProcess launch(StewardService service) {
        return launch(service, CHECKOUT);
    }

    BenchmarkedJvmProcess launch(StewardService service, Path home) {
        BenchmarkedJvmProcess contender = testbed.launch(
                service.toString(),
                heap,
                environment,
                Stream.concat(service.jvmOptions(home).stream(), Stream.of("-jar", service.jar(home)))
                        .toArray());
        processes.add(contender);
        return contender;
    }

    BenchmarkedJvmProcess firstLaunched() {
        return processes.getFirst();
    }

    Duration cpu() {
        return processes.stream().map(BenchmarkedJvmProcess::cpu).reduce(Duration.ZERO, Duration::plus);
    }

    long nextVersion() {
        return version.incrementAndGet();
    }

    void send(List<? extends Event> events) {
        startReportReader();
        sender.sendAll(List.copyOf(events));
    }

    /** Waits for a report that reflects the event and passes the test. */
    <R extends Report> R await(Class<R> type, Event event, Predicate<R> test)
            throws InterruptedException, ExecutionException {
        List<?> key = List.of(type, event.key());
        long deadline = System.nanoTime() + ParallelBenchmarkTasks.TIMEOUT.toNanos();
        while (true) {
            CompletableFuture<Report> next = nextReports.computeIfAbsent(key, _ -> new CompletableFuture<>());
            R report = type.cast(latest.get(key));
            if (report != null && EventAndReportClient.reflects(report, event.version()) && test.test(report)) {
                return report;
            }
            try {
                next.get(5, TimeUnit.SECONDS);
            } catch (TimeoutException _) {
                ParallelBenchmarkTasks.check(System.nanoTime() < deadline, "Gave up waiting after " + report);
                processes.forEach(contender -> ParallelBenchmarkTasks.check(
                        contender.process().isAlive(), "A service has ended; see " + contender.log()));
            }
        }
    }

    /** Ends the replica that was launched last. */
    void stopLast() {
        processes.removeLast().close();
    }

    @Override
    public void close() {
        closed = true;
        sender.close();
    }

    private synchronized void startReportReader() {
        if (reader == null) {
            reader = Thread.ofPlatform().daemon().start(this::read);
        }
    }

    private void read() {
        try (var feed = StatusReportTopicReader.open(KafkaConnection.to(testbed.kafka.bootstrap()))) {
            while (!closed) {
                for (StatusReportTopicReader.Entry entry : feed.poll(Duration.ofMillis(200))) {
                    List<?> key =
                            List.of(entry.report().getClass(), entry.report().key());
                    latest.put(key, entry.report());
                    Optional.ofNullable(nextReports.remove(key)).ifPresent(waiting -> waiting.complete(entry.report()));
                }
            }
        }
    }
}
