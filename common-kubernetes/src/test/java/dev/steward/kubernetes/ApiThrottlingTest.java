package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ApiThrottlingTest {
    private static final String SETTINGS =
            "{\"apiVersion\":\"v1\",\"kind\":\"ConfigMap\",\"metadata\":{\"name\":\"db\"}}";

    private final List<Instant> calls = new CopyOnWriteArrayList<>();

    @Test
    void aThrottledCallIsRepeatedAfterTheTimeThatTheServerAsksFor() {
        try (var server = refusingOnce(call -> call.throttle(1), SETTINGS);
                var client = TestClusterClients.of(server.config)) {
            assertThat(client.get(ResourceType.CONFIG_MAP, "shop", "db")).isPresent();

            assertThat(calls).hasSize(2);
            assertThat(Duration.between(calls.get(0), calls.get(1))).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
        }
    }

    @Test
    void aListIsRetriedAfterABriefRefusal() {
        try (var server = refusingOnce(call -> call.refuse(503), ScriptedApiServer.EMPTY_LIST);
                var client = TestClusterClients.of(server.config)) {
            assertThat(client.list(ResourceType.POD, "shop", Map.of(), UnaryOperator.identity()))
                    .isEmpty();
            assertThat(calls).hasSize(2);
        }
    }

    @Test
    void aWriteIsRetriedAfterAServerErrorAndAsksItsGuardAgain() {
        var model = new ModelUuid(UUID.randomUUID().toString());
        var guarded = new AtomicInteger();
        try (var server = refusingOnce(call -> call.refuse(500), SETTINGS);
                var client = TestClusterClients.of(server.config)) {
            KubernetesObject created = client.writer(ResourceOwner.of(model), guarded::incrementAndGet)
                    .create(ResourceType.CONFIG_MAP
                            .named("db")
                            .withAll(Map.of("namespace", "shop", "labels", StewardLabels.of(model)), "metadata"));

            assertThat(created.name()).isEqualTo("db");
            assertThat(guarded).hasValue(2);
        }
    }

    @Test
    void aLongWaitIsLeftToTheCaller() {
        try (var server = refusingOnce(call -> call.throttle(60), SETTINGS);
                var client = TestClusterClients.of(server.config)) {
            assertThatThrownBy(() -> client.get(ResourceType.CONFIG_MAP, "shop", "db"))
                    .isInstanceOfSatisfying(ClusterException.class, refusal -> {
                        assertThat(refusal.isThrottled()).isTrue();
                        assertThat(refusal.retryAfter()).isEqualTo(Duration.ofMinutes(1));
                    });
            assertThat(calls).hasSize(1);
        }
    }

    @Test
    void callsThatWaitHoldNoPermit() {
        int moreThanThePermits = 80;
        try (var server = new ScriptedApiServer(call -> {
                    calls.add(Instant.now());
                    if (call.has("/busy/")) {
                        call.throttle(12);
                    } else {
                        call.send(SETTINGS);
                    }
                });
                var client = TestClusterClients.of(server.config);
                var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < moreThanThePermits; i++) {
                var _ = threads.submit(() -> client.get(ResourceType.CONFIG_MAP, "busy", "db"));
            }
            await().until(() -> calls.size() >= moreThanThePermits);

            assertThat(client.get(ResourceType.CONFIG_MAP, "shop", "db")).isPresent();
            assertThat(calls).hasSize(moreThanThePermits + 1);
            threads.shutdownNow();
        }
    }

    private ScriptedApiServer refusingOnce(ScriptedApiServer.Script refusal, String answer) {
        return new ScriptedApiServer(call -> {
            calls.add(Instant.now());
            if (calls.size() == 1) {
                refusal.answer(call);
            } else {
                call.send(answer);
            }
        });
    }
}
