package dev.steward.runtime.observability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.steward.events.Topic;
import dev.steward.events.codec.Codec;
import dev.steward.events.codec.Envelope;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import dev.steward.runtime.support.IsolatedServiceTestEnvironment;
import dev.steward.runtime.support.KafkaTestClient;
import dev.steward.runtime.support.StubServiceProcess;
import dev.steward.runtime.testservice.AwaitilityDefaults;
import dev.steward.runtime.testservice.StubServiceApplication;
import dev.steward.runtime.testservice.StubServiceEventFactory;
import dev.steward.runtime.work.WorkKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Checks the endpoints, logs, metrics and traces of one running process. */
@Tag("slow")
class ObservabilityTest {
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String TRACEPARENT = "00-" + TRACE + "-00f067aa0ba902b7-01";

    @TempDir
    static Path folder;

    private static final List<String> exported = new CopyOnWriteArrayList<>();
    private static IsolatedServiceTestEnvironment steward;
    private static HttpServer collector;
    private static StubServiceProcess service;

    private final WorkKey key = StubServiceEventFactory.newKey();

    @BeforeAll
    static void start() throws IOException {
        steward = new IsolatedServiceTestEnvironment();
        // Stands in for an OTLP collector.
        collector = HttpServer.create(
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/v1/traces", exchange -> {
                    exported.add(
                            HexFormat.of().formatHex(exchange.getRequestBody().readAllBytes()));
                    exchange.sendResponseHeaders(200, -1);
                    exchange.close();
                });
        collector.start();
        var settings = new ArrayList<>(steward.addresses());
        settings.addAll(List.of(
                "logging.structured.format.console=ecs",
                "management.opentelemetry.tracing.export.schedule-delay=100ms",
                "management.opentelemetry.tracing.export.otlp.endpoint=http://127.0.0.1:"
                        + collector.getAddress().getPort() + "/v1/traces"));
        service = new StubServiceProcess(folder, settings);
        service.awaitReady();
    }

    @AfterAll
    static void stop() {
        service.close();
        steward.close();
        collector.stop(0);
    }

    @Test
    void theWorkersEndpointShowsPartsAndKeysThatRunFailOrAreLocked() {
        steward.kafka().scale(StubServiceApplication.HANGS, 1, 1);
        steward.kafka().scale(StubServiceApplication.FAILS, 1, 1);
        var model = new ModelUuid(key.subject());
        for (ModelMigrationLock lock : List.of(
                new ModelMigrationLock(2, model, 7, true, null), new ModelMigrationLock(1, model, 0, false, null))) {
            steward.kafka()
                    .send(new ProducerRecord<>(
                            steward.kafka().name(Topic.LOCK),
                            0,
                            lock.key().getBytes(UTF_8),
                            StubServiceEventFactory.structured(lock)));
        }

        JsonNode view = AwaitilityDefaults.eventually()
                .until(
                        () -> JsonMapper.shared()
                                .readTree(service.get("workers").body()),
                        it -> it.at("/failing/0/attempts").asInt(0) >= 2
                                && it.path("running").size() == 1
                                && !it.path("locked").isEmpty());

        assertThat(view.path("workers").findValuesAsString("name"))
                .contains("intake", "listener", "outbox-relay", "work-queue");
        assertThat(view.path("workers").findValuesAsString("state")).containsOnly("RUNNING");
        assertThat(view.at("/running/0/key").asString()).isEqualTo(StubServiceApplication.HANGS.toString());
        assertThat(view.at("/running/0/holder").asString()).matches("[0-9]+@.+");
        assertThat(view.at("/failing/0/key").asString()).isEqualTo(StubServiceApplication.FAILS.toString());
        assertThat(view.at("/failing/0/lastError").asString()).isEqualTo("the peer says no");
        assertThat(OffsetDateTime.parse(view.at("/failing/0/nextTry").asString()))
                .isAfter(OffsetDateTime.now(ZoneOffset.UTC).minusMinutes(1));
        assertThat(view.path("locked")).hasToString("[{\"model\":\"" + model + "\",\"epoch\":7}]");
    }

    @Test
    void resilience4jAddsNoEndpointAndNoHealthIndicator() throws Exception {
        for (String endpoint :
                List.of("bulkheads", "circuitbreakers", "circuitbreakerevents", "ratelimiters", "retries")) {
            assertThat(service.get(endpoint).statusCode()).as(endpoint).isEqualTo(404);
        }
        assertThat(service.get("health").body()).doesNotContain("circuitBreakers", "rateLimiters");
    }

    @Test
    void aRunsLogLinesAreJsonWithTheModelAndTheKey() throws IOException {
        steward.kafka().scale(StubServiceApplication.FAILS, 1, 1);
        AwaitilityDefaults.eventually().until(() -> service.log().contains("the peer says no"));

        assertThat(service.log()
                        .lines()
                        .filter(line -> line.contains("the peer says no"))
                        .limit(1)
                        .map(JsonMapper.shared()::readTree))
                .allSatisfy(line -> {
                    assertThat(line.path("model").asString()).isEqualTo(StubServiceApplication.FAILS.subject());
                    assertThat(line.path("key").asString()).isEqualTo(StubServiceApplication.FAILS.toString());
                });
    }

    @Test
    void metricsCountDeadLettersStaleEventsAndFailures() {
        steward.kafka()
                .sendTogether(List.of(
                        "garbage".getBytes(UTF_8),
                        StubServiceEventFactory.scaled(key, 2, 1),
                        StubServiceEventFactory.scaled(key, 1, 3),
                        StubServiceEventFactory.scaled(key, 2, 1),
                        StubServiceEventFactory.scaled(StubServiceApplication.FAILS, 1, 1)));

        AwaitilityDefaults.eventually()
                .untilAsserted(() -> assertThat(service.get("prometheus").body())
                        .contains(
                                "steward_dead_letters_total{service=\"provisioner\"} 1.0",
                                "steward_queue_failing{service=\"provisioner\"} 1.0")
                        .containsPattern("steward_events_stale_total\\{service=\"provisioner\"} [2-4]\\.0")
                        .containsPattern(
                                "steward_reconcile_seconds_count\\{outcome=\"failed\",service=\"provisioner\"} [1-9]"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEventsTraceReachesItsReportAndTheCollectorAndNoLaterEventsReport(boolean inHeader) {
        var event = new ApplicationScaled(new ModelUuid(key.subject()), new ApplicationName(key.item()), 1, 3);
        var record = new ProducerRecord<byte[], byte[]>(
                steward.kafka().name(Topic.APPLICATIONS),
                0,
                null,
                Codec.encode(new Envelope("1", "/test", null, event, inHeader ? null : TRACEPARENT)));
        record.headers().add("traceparent", inHeader ? TRACEPARENT.getBytes(UTF_8) : "malformed".getBytes(UTF_8));
        steward.kafka().send(record);
        steward.kafka().awaitScale(key, 3);
        steward.kafka().scale(key, 2, 5);
        steward.kafka().awaitScale(key, 5);

        List<Envelope> reports = steward.kafka().envelopes(key);
        String passedOn = reports.getFirst().traceparent();
        assertThat(passedOn).startsWith("00-" + TRACE).endsWith("-01").isNotEqualTo(TRACEPARENT);
        assertThat(reports.getLast().traceparent()).isNull();
        assertThat(steward.kafka().records(Topic.APPLICATION_REPORTS))
                .anyMatch(report -> report.headers().lastHeader("traceparent") != null
                        && KafkaTestClient.text(report, "traceparent").equals(passedOn));
        AwaitilityDefaults.eventually().until(() -> String.join("", exported).contains(passedOn.split("-", -1)[2]));
    }
}
