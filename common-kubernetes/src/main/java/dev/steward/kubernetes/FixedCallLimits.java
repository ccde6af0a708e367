package dev.steward.kubernetes;

import static dev.steward.kubernetes.CallLimiter.SHARED_CONFIG;

import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import java.time.Duration;
import java.util.Map;

/** The limits of a client that a service makes itself, instead of using {@link KubernetesAutoConfiguration}. */
final class FixedCallLimits {
    private FixedCallLimits() {}

    static CallLimiter limiter() {
        var bulkhead = BulkheadConfig.custom().maxConcurrentCalls(64).maxWaitDuration(Duration.ofSeconds(30));
        var breaker = CircuitBreakerConfig.custom()
                .slidingWindowSize(20)
                .minimumNumberOfCalls(20)
                .failureRateThreshold(90)
                .waitDurationInOpenState(Duration.ofSeconds(2))
                .maxWaitDurationInHalfOpenState(Duration.ofSeconds(30));
        var retry = RetryConfig.custom().maxAttempts(4).intervalFunction(IntervalFunction.ofExponentialBackoff(200, 3));
        return new CallLimiter(
                "kubernetes",
                BulkheadRegistry.of(Map.of(SHARED_CONFIG, bulkhead.build())),
                CircuitBreakerRegistry.of(Map.of(SHARED_CONFIG, breaker.build())),
                RetryRegistry.of(Map.of(SHARED_CONFIG, retry.build())));
    }
}
