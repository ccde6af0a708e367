package dev.steward.kubernetes;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.function.Supplier;

/** Limits the calls to one cluster, and turns their failures into {@link ClusterException}. */
final class CallLimiter {
    private final Bulkhead bulkhead = Bulkhead.of(
            "kubernetes",
            BulkheadConfig.custom()
                    .maxConcurrentCalls(64)
                    .maxWaitDuration(Duration.ofSeconds(30))
                    .build());
    private final CircuitBreaker breaker = CircuitBreaker.of(
            "kubernetes",
            CircuitBreakerConfig.custom()
                    .slidingWindowSize(20)
                    .minimumNumberOfCalls(20)
                    .failureRateThreshold(90)
                    .waitDurationInOpenState(Duration.ofSeconds(2))
                    .maxWaitDurationInHalfOpenState(Duration.ofSeconds(30))
                    .recordException(failure -> failure instanceof ClusterException cluster
                            && cluster.kind() == ClusterException.Kind.UNREACHABLE)
                    .ignoreException(_ -> Thread.currentThread().isInterrupted())
                    .build());

    CircuitBreaker breaker() {
        return breaker;
    }

    <T> T read(Supplier<T> call) {
        try {
            return breaker.executeSupplier(() -> write(call));
        } catch (CallNotPermittedException e) {
            throw ClusterException.unreachable(e);
        }
    }

    /** Writes do not open the breaker: one model's hanging admission webhook must not stop the other models. */
    <T> T write(Supplier<T> call) {
        try {
            return bulkhead.executeSupplier(call);
        } catch (KubernetesClientException e) {
            throw ClusterException.of(e);
        } catch (BulkheadFullException e) {
            throw ClusterException.unreachable(e);
        }
    }
}
