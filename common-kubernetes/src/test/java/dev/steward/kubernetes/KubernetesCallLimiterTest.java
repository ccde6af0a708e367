package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.functions.Either;
import io.github.resilience4j.retry.RetryRegistry;
import io.github.resilience4j.springboot.bulkhead.autoconfigure.BulkheadMetricsAutoConfiguration;
import io.github.resilience4j.springboot.circuitbreaker.autoconfigure.CircuitBreakerMetricsAutoConfiguration;
import io.github.resilience4j.springboot.retry.autoconfigure.RetryMetricsAutoConfiguration;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class KubernetesCallLimiterTest {
    @Test
    void theDefaultsAreTheDocumentedOnes() {
        TestClusterClients.CONTEXT.run(context -> {
            KubernetesCallLimiter calls = context.getBean(KubernetesCallLimiter.class);
            var bulkhead = context.getBean(BulkheadRegistry.class)
                    .bulkhead("kubernetes")
                    .getBulkheadConfig();
            var breaker = context.getBean(CircuitBreakerRegistry.class)
                    .circuitBreaker("kubernetes")
                    .getCircuitBreakerConfig();
            var pauses = new ArrayList<Long>();
            context.getBean(RetryRegistry.class)
                    .retry("kubernetes")
                    .getEventPublisher()
                    .onRetry(retry -> pauses.add(retry.getWaitInterval().toMillis()));

            try (var server = new ScriptedApiServer(call -> call.refuse(500));
                    var client = TestClusterClients.of(server.config, calls)) {
                assertThatThrownBy(() -> client.get(ResourceType.CONFIG_MAP, "shop", "db"))
                        .isInstanceOf(ClusterException.class);
            }

            assertThat(pauses).containsExactly(200L, 600L, 1800L);
            assertThat(bulkhead.getMaxConcurrentCalls()).isEqualTo(64);
            assertThat(bulkhead.getMaxWaitDuration()).isEqualTo(Duration.ofSeconds(30));
            assertThat(breaker.getSlidingWindowSize()).isEqualTo(20);
            assertThat(breaker.getMinimumNumberOfCalls()).isEqualTo(20);
            assertThat(breaker.getFailureRateThreshold()).isEqualTo(90);
            assertThat(breaker.getWaitIntervalFunctionInOpenState().apply(1)).isEqualTo(2000);
            assertThat(breaker.getMaxWaitDurationInHalfOpenState()).isEqualTo(Duration.ofSeconds(30));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"configs", "instances"})
    void propertiesLimitTheConcurrentCalls(String level) {
        KubernetesCallLimiter calls = TestClusterClients.limiter(
                "resilience4j.bulkhead." + level + ".kubernetes.max-concurrent-calls=1",
                "resilience4j.bulkhead." + level + ".kubernetes.max-wait-duration=0");

        assertThatThrownBy(() -> calls.write(() -> calls.write(() -> "second")))
                .hasCauseInstanceOf(BulkheadFullException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"configs", "instances"})
    void propertiesLimitTheAttemptsAndOpenTheBreakerSooner(String level) {
        var attempts = new AtomicInteger();
        KubernetesCallLimiter calls = TestClusterClients.limiter(
                "resilience4j.retry." + level + ".kubernetes.max-attempts=2",
                "resilience4j.circuitbreaker." + level + ".kubernetes.minimum-number-of-calls=1",
                "resilience4j.circuitbreaker." + level + ".kubernetes.wait-duration-in-open-state=1h");
        try (var server = new ScriptedApiServer(call -> {
                    attempts.incrementAndGet();
                    call.refuse(500);
                });
                var client = TestClusterClients.of(server.config, calls)) {
            assertThatThrownBy(() -> client.get(ResourceType.CONFIG_MAP, "shop", "db"))
                    .isInstanceOf(ClusterException.class);
            assertThatThrownBy(() -> client.get(ResourceType.CONFIG_MAP, "shop", "db"))
                    .hasCauseInstanceOf(CallNotPermittedException.class);

            assertThat(attempts).hasValue(2);
        }
    }

    @ParameterizedTest
    @CsvSource({"max-attempts=4, 600", "exponential-backoff-multiplier=2, 400", "wait-duration=1s, 3000"})
    void eachSettingOfThePausesWorksByItself(String setting, long secondPause) {
        TestClusterClients.CONTEXT
                .withPropertyValues("resilience4j.retry.instances.kubernetes." + setting)
                .run(context -> assertThat(context.getBean(KubernetesCallLimiter.class)
                                .retrying(() -> context.getBean(RetryRegistry.class)
                                        .retry("kubernetes")
                                        .getRetryConfig()
                                        .getIntervalBiFunction()
                                        .apply(
                                                2,
                                                Either.left(ClusterException.of(
                                                        new KubernetesClientException("broken", 500, null))))))
                        .isEqualTo(secondPause));
    }

    @Test
    void theDocumentedEnvironmentVariableSetsTheLimit() {
        var variables = new SystemEnvironmentPropertySource(
                "test-systemEnvironment",
                Map.of("RESILIENCE4J_BULKHEAD_INSTANCES_KUBERNETES_MAXCONCURRENTCALLS", "16"));
        TestClusterClients.CONTEXT
                .withInitializer(
                        context -> context.getEnvironment().getPropertySources().addFirst(variables))
                .run(context -> assertThat(context.getBean(BulkheadRegistry.class)
                                .bulkhead("kubernetes")
                                .getBulkheadConfig()
                                .getMaxConcurrentCalls())
                        .isEqualTo(16));
    }

    @Test
    void anInterruptEndsThePauseBetweenAttemptsAndStaysSet() {
        var attempts = new AtomicInteger();
        var failure = ClusterException.of(new KubernetesClientException("broken", 500, null));
        KubernetesCallLimiter calls = TestClusterClients.limiter();

        assertThatThrownBy(() -> calls.retrying(() -> {
                    attempts.incrementAndGet();
                    Thread.currentThread().interrupt();
                    throw failure;
                }))
                .isSameAs(failure);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(attempts).hasValue(1);
    }

    @Test
    void aCallShowsInTheMetrics() {
        var meters = new SimpleMeterRegistry();
        TestClusterClients.CONTEXT
                .withBean(MeterRegistry.class, () -> meters)
                .withConfiguration(AutoConfigurations.of(
                        BulkheadMetricsAutoConfiguration.class,
                        CircuitBreakerMetricsAutoConfiguration.class,
                        RetryMetricsAutoConfiguration.class))
                .run(context -> {
                    double freeDuringTheCall = context.getBean(KubernetesCallLimiter.class)
                            .read(() -> meters.get("resilience4j.bulkhead.available.concurrent.calls")
                                    .tag("name", "kubernetes")
                                    .gauge()
                                    .value());

                    assertThat(freeDuringTheCall).isEqualTo(63);
                    assertThat(meters.get("resilience4j.circuitbreaker.calls")
                                    .tags("name", "kubernetes", "kind", "successful")
                                    .timer()
                                    .count())
                            .isOne();
                    assertThat(meters.get("resilience4j.retry.calls")
                                    .tags("name", "kubernetes", "kind", "successful_without_retry")
                                    .functionCounter()
                                    .count())
                            .isOne();
                });
    }
}
