package dev.steward.bench;

import static java.util.Objects.requireNonNull;

import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.Report;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Measures the way from a {@code model.created} event to its report. Each contender's name is also the prefix of its
 * topics and the name of its database.
 */
final class EventsBenchmark {
    private static final int EVENTS = 100_000;

    private static final int PACED_EVENTS = 1000;
    private static final Duration PACE = Duration.ofMillis(10);
    private static final int PEER_PARTITIONS = 6;

    /** When an event was sent and when its report arrived, by {@link System#nanoTime}. */
    private record EventTiming(long sent, long reported) {}

    private final BenchmarkTestbed testbed;
    private final KafkaProducer<String, byte[]> producer;
    private final Map<String, Long> totals = new HashMap<>();

    EventsBenchmark(BenchmarkTestbed testbed) throws Exception {
        this.testbed = testbed;
        String kafka = testbed.kafka.bootstrap();
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka))) {
            admin.createTopics(Stream.of("floor.models", "floor.model-reports", "peer.models", "peer.model-reports")
                            .map(name ->
                                    new NewTopic(name, name.equals("peer.models") ? PEER_PARTITIONS : 3, (short) 1))
                            .toList())
                    .all()
                    .get();
        }
        producer = testbed.register(new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", kafka, "linger.ms", 0, "batch.size", 131072),
                new StringSerializer(),
                new ByteArraySerializer()));
        testbed.register(new BaselineKafkaPipeline(kafka, testbed.postgres.createDatabase(BenchmarkMeasurement.FLOOR)));
        if (BenchmarkRunner.CONTENDERS.contains(BenchmarkMeasurement.PEER)) {
            testbed.launchPeer(
                    "modulith-peer",
                    "dev.steward.bench.modulith.SpringModulithBenchmarkApp",
                    Map.of(
                            "SPRING_KAFKA_BOOTSTRAP_SERVERS",
                            kafka,
                            "SPRING_DATASOURCE_URL",
                            testbed.postgres.createDatabase(BenchmarkMeasurement.PEER)));
        }
        StewardUnderTest.start(testbed, 256, StewardService.UNDERTAKER);
    }

    List<BenchmarkMeasurement> throughput() throws Exception {
        var measurement = new BenchmarkMeasurement("events", "events/s");
        for (String contender : BenchmarkRunner.CONTENDERS) {
            // Each warm-up takes about a minute, because the JIT compilers share two cores with the work.
            sendAndAwaitReports(
                    contender, contender.equals(BenchmarkMeasurement.PEER) ? EVENTS / 2 : 4 * EVENTS, Duration.ZERO);
        }
        for (int round = 0; round < BenchmarkRunner.ROUNDS; round++) {
            for (String contender : BenchmarkRunner.CONTENDERS) {
                List<EventTiming> timings = sendAndAwaitReports(contender, EVENTS, Duration.ZERO);
                long end =
                        timings.stream().mapToLong(EventTiming::reported).max().orElseThrow();
                measurement.add(
                        contender, EVENTS * 1e9 / (end - timings.getFirst().sent()));
            }
        }
        return List.of(measurement);
    }

    List<BenchmarkMeasurement> latency() throws Exception {
        var p99 = new BenchmarkMeasurement("latency", "ms");
        var median = new BenchmarkMeasurement("latency-median", "ms");
        for (String contender : BenchmarkRunner.CONTENDERS) {
            // Each warm-up takes two minutes. Code that runs once for each batch is compiled only after some 15,000
            // batches.
            sendAndAwaitReports(contender, 24 * PACED_EVENTS, PACE.dividedBy(2));
        }
        for (int round = 0; round < BenchmarkRunner.ROUNDS; round++) {
            for (String contender : BenchmarkRunner.CONTENDERS) {
                List<Double> times = sendAndAwaitReports(contender, PACED_EVENTS, PACE).stream()
                        .map(timing -> (timing.reported() - timing.sent()) / 1e6)
                        .toList();
                p99.add(contender, BenchmarkMeasurement.percentile(times, 99));
                median.add(contender, BenchmarkMeasurement.percentile(times, 50));
            }
        }
        return List.of(p99, median);
    }

    /** Sends the events, checks that each was stored and got its report, and returns their times. */
    private List<EventTiming> sendAndAwaitReports(String contender, int count, Duration pace) throws Exception {
        List<ProducerRecord<String, byte[]>> events = IntStream.range(0, count)
                .mapToObj(number -> created(contender, number))
                .toList();
        var reported = new HashMap<String, Long>();
        var reports = new ArrayList<byte[]>();
        long[] sent;
        try (var consumer = readerOf(contender + ".model-reports");
                var sender = Executors.newSingleThreadExecutor()) {
            Future<long[]> sending = sender.submit(() -> send(events, pace));
            long deadline = System.nanoTime() + ParallelBenchmarkTasks.TIMEOUT.toNanos();
            while (reported.size() < count) {
                ParallelBenchmarkTasks.check(
                        System.nanoTime() < deadline, contender + " has reported only " + reported.size());
                for (var record : consumer.poll(Duration.ofSeconds(1))) {
                    reported.putIfAbsent(record.key(), System.nanoTime());
                    reports.add(record.value());
                }
            }
            sent = sending.get();
        }
        reports.forEach(report -> ParallelBenchmarkTasks.check(
                EventAndReportClient.reflects((Report) Codec.decode(report).data(), 1),
                contender + " made a wrong report"));
        ParallelBenchmarkTasks.check(
                testbed.count(contender, contender.equals(BenchmarkMeasurement.STEWARD) ? "undertaker.model" : "model")
                        == totals.merge(contender, (long) count, Long::sum),
                contender + " has not stored every model");
        testbed.vacuumAndCheckpoint(contender);
        return IntStream.range(0, count)
                .mapToObj(i -> new EventTiming(
                        sent[i], requireNonNull(reported.get(events.get(i).key()))))
                .toList();
    }

    private long[] send(List<ProducerRecord<String, byte[]>> events, Duration pace) {
        var sent = new long[events.size()];
        long start = System.nanoTime();
        for (int i = 0; i < sent.length; i++) {
            LockSupport.parkNanos(start + i * pace.toNanos() - System.nanoTime());
            sent[i] = System.nanoTime();
            var _ = producer.send(events.get(i));
        }
        return sent;
    }

    private KafkaConsumer<String, byte[]> readerOf(String topic) {
        var consumer = new KafkaConsumer<>(
                Map.<String, Object>of(
                        "bootstrap.servers", testbed.kafka.bootstrap(), "isolation.level", "read_committed"),
                new StringDeserializer(),
                new ByteArrayDeserializer());
        consumer.assign(consumer.partitionsFor(topic).stream()
                .map(found -> new TopicPartition(topic, found.partition()))
                .toList());
        consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);
        return consumer;
    }

    private static ProducerRecord<String, byte[]> created(String contender, int number) {
        var event = new ModelCreated(
                new ModelUuid(UUID.randomUUID().toString()), 1, new ModelName("model-" + number), false, null, null);
        return new ProducerRecord<>(
                contender + ".models",
                event.key(),
                Codec.encode(new Envelope(UUID.randomUUID().toString(), "/bench", Instant.now(), event)));
    }
}
