package dev.steward.system.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.EventLimits;
import dev.steward.events.Topic;
import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.Address;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.events.value.Resource;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.DedicatedSandbox;
import dev.steward.system.support.ExternalControllerDriver;
import dev.steward.system.support.SampleApplicationSpecs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Checks that services with heaps of 256 MB refuse invalid or oversized input, and keep working. */
@Tag("slow")
class BadInputCheck {

    @AutoClose
    private static DedicatedSandbox steward;

    @AutoClose
    private final EventAndReportClient platform = new EventAndReportClient(steward.kafka.bootstrap(), _ -> {});

    @BeforeAll
    static void start() {
        steward = new DedicatedSandbox("bad-input");
        steward.start();
    }

    @AfterEach
    void assertAllServicesAreAlive() {
        assertThat(steward.replicas).allMatch(replica -> replica.process().isAlive());
    }

    @Test
    void eachBadRecordIsParkedOnceWithItsCauseAndTheNextGoodOnesGoThrough() throws Exception {
        var garbage = new byte[100_000];
        new Random(1).nextBytes(garbage);
        var bad = new LinkedHashMap<String, byte[]>();
        bad.put("not UTF-8", garbage);
        bad.put("no value", null);
        bad.put("NUL", withOverlay("{\"a\":\"\\u0000\"}"));
        bad.put("surrogate", withOverlay("{\"a\":\"\\ud800\"}"));
        bad.put("given twice", withOverlay("{\"a\":1,\"a\":2}"));
        bad.put("nested", withOverlay("{\"a\":" + "[".repeat(500_000)));
        bad.put("umber", withOverlay("{\"a\":" + "9".repeat(500_000) + "}"));
        bad.put("the limit is " + EventLimits.EVENT_BYTES, withOverlay(" ".repeat(1_040_000) + "{}"));
        int bulky = 30;
        try (var producer = steward.topics().producer(Map.of())) {
            for (Topic topic :
                    List.of(Topic.MODELS, Topic.APPLICATIONS, Topic.MIGRATIONS, Topic.EXTERNAL_CONTROLLERS)) {
                for (var each : bad.entrySet()) {
                    producer.send(new ProducerRecord<>(
                                    topic.nameUnder("steward"), each.getKey().getBytes(UTF_8), each.getValue()))
                            .get();
                }
            }
            for (int i = 0; i < bulky; i++) {
                var _ = producer.send(new ProducerRecord<>(
                        "steward.applications", "JSON values".getBytes(UTF_8), withEmptyObjects(170_000)));
            }
            // These are just within the limit, and so compact that one poll holds them all.
            for (int i = 0; i < 130; i++) {
                var _ = producer.send(
                        new ProducerRecord<>("steward.applications", withEmptyObjects(EventLimits.VALUES - 20)));
            }
        }
        steward.awaitIdle();

        assertThat(steward.topics().read(Topic.Kind.DEAD_LETTER))
                .hasSize(4 * bad.size() + bulky)
                .allSatisfy(letter -> assertThat(new String(
                                letter.record()
                                        .headers()
                                        .lastHeader("kafka_dlt-exception-message")
                                        .value(),
                                UTF_8))
                        .contains(new String(letter.record().key(), UTF_8)));
        assertThat(steward.query("SELECT id FROM provisioner.application WHERE wanted LIKE '%{},{}%'"))
                .hasSize(130);
        try (var watched = ExternalControllerDriver.start(platform)) {
            var model = new ModelDriver(platform, "after");
            model.create(null);
            model.deploy("db", 0, SampleApplicationSpecs.PLAIN);
            model.await("db", ApplicationStatus.Status.ACTIVE);
            model.await(ModelStatus.Status.AVAILABLE);
            model.enterPhase("1", Phase.QUIESCE, watched.initial());
            model.await(MigrationStatus.Outcome.SUCCEEDED);
            watched.add();
            watched.await(ExternalControllerStatus.Status.CONNECTED);
            watched.remove();
        }
    }

    @Test
    void kafkaRefusesARecordThatIsSmallOnlyWhileItIsCompressed() {
        try (var producer = steward.topics()
                .producer(Map.of(
                        "compression.type", "gzip", "max.request.size", 64 << 20, "buffer.memory", 128L << 20))) {
            assertThatThrownBy(() -> producer.send(new ProducerRecord<>("steward.models", new byte[50 << 20]))
                            .get())
                    .hasCauseInstanceOf(RecordTooLargeException.class)
                    .hasMessageContaining("server");
        }
    }

    @Test
    void theLargestModelIsReported() {
        var model = new ModelDriver(platform, "largest");
        List<Resource> resources = IntStream.range(0, EventLimits.RESOURCES)
                .mapToObj(number -> new Resource("o", "€".repeat(25) + number))
                .toList();
        model.create(null);
        model.send(version -> new ModelResourcesChanged(model.uuid(), version, resources));
        model.forceDestroy(0, ModelStorage.DESTROY);

        ModelStatus report = model.await(ModelStatus.Status.REMOVED);

        assertThat(report.leftovers()).hasSizeGreaterThan(4000);
        assertThat(report.message()).contains("more leftovers are not listed");
    }

    @Test
    void aControllerThatFloodsIsRateLimitedAndOneThatTricklesTimesOut() throws Exception {
        try (var flooding = ExternalControllerDriver.start(platform);
                var healthy = ExternalControllerDriver.start(platform);
                var trickle = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
                var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            Address first = flooding.initial().addresses().getFirst();
            List<List<Address>> lists =
                    List.of(List.of(first), List.of(first, flooding.peer().listen()));
            var turn = new AtomicInteger();
            flooding.peer().intercept((_, reply) -> {
                var _ = threads.submit(() -> flooding.peer().advertise(lists.get(turn.incrementAndGet() / 2 % 2)));
                return Optional.of(reply.toString());
            });
            var _ = threads.submit(() -> trickle(trickle));
            var slow = new ControllerUuid(UUID.randomUUID().toString());
            long start = System.nanoTime();
            flooding.add();
            healthy.add();
            platform.send(version -> new ExternalControllerAdded(
                    slow,
                    version,
                    null,
                    List.of(new Address("127.0.0.1:" + trickle.getLocalPort())),
                    healthy.initial().caCert()));
            healthy.await(ExternalControllerStatus.Status.CONNECTED);
            healthy.move();

            assertThat(platform.await(
                                    ExternalControllerStatus.class,
                                    slow,
                                    "giving up",
                                    report -> report.status() == ExternalControllerStatus.Status.UNREACHABLE)
                            .message())
                    .contains("in time");
            platform.send(version -> new ExternalControllerRemoved(slow, version));
            flooding.remove();
            healthy.remove();
            assertThat(turn)
                    .as("calls to the flooding controller")
                    .hasValueBetween(
                            10,
                            30
                                    + 2
                                            * (int) Duration.ofNanos(System.nanoTime() - start)
                                                    .toSeconds());
            threads.shutdownNow();
        }
    }

    /** Sends the beginning of a long TLS record, and then ten bytes a second. */
    private static Void trickle(ServerSocket listener) throws IOException, InterruptedException {
        try (Socket client = listener.accept()) {
            client.getOutputStream().write(new byte[] {22, 3, 3, 0x3f, 0});
            while (true) {
                client.getOutputStream().write(2);
                Thread.sleep(100);
            }
        }
    }

    private static byte[] withEmptyObjects(int count) {
        return withOverlay("{\"spec\":{\"tolerations\":[" + "{},".repeat(count) + "{}]}}");
    }

    private static byte[] withOverlay(String json) {
        return """
            {"specversion":"1.0","id":"1","source":"/test","type":"steward.application.desired",\
            "data":{"modelUuid":"%s","name":"db","version":1,"containers":[{"name":"db","image":"db:1"}],"podTemplate":%s}}""".formatted(UUID.randomUUID(), json).getBytes(UTF_8);
    }
}
