package dev.steward.kubernetes;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** Limits the calls to one cluster, rides out a brief 429 or 5xx, and turns failures into {@link ClusterException}. */
final class CallLimiter {
    /** The pauses between the attempts of one call, unless the server asks for longer ones. */
    private static final List<Duration> PAUSES =
            List.of(Duration.ofMillis(200), Duration.ofMillis(600), Duration.ofMillis(1800));

    /** No attempt begins later than this after the first. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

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
                            && cluster.kind() == ClusterException.Kind.UNREACHABLE
                            && !cluster.isThrottled())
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
        return retrying(() -> withPermit(call));
    }

    /**
     * Repeats a call that the server turned away, and holds no permit in between. A write that took effect after all
     * cannot do so twice, because each is a create or names the object that it changes.
     */
    <T> T retrying(Supplier<T> call) {
        long start = System.nanoTime();
        for (Duration usual : PAUSES) {
            try {
                return call.get();
            } catch (ClusterException e) {
                Duration pause = Collections.max(List.of(usual, e.retryAfter()));
                if (!e.isServerError()
                        || pause.plusNanos(System.nanoTime() - start).compareTo(PATIENCE) > 0) {
                    throw e;
                }
                try {
                    Thread.sleep(pause);
                } catch (InterruptedException _) {
                    Thread.currentThread().interrupt();
                    throw e;
                }
            }
        }
        return call.get();
    }

    private <T> T withPermit(Supplier<T> call) {
        try {
            return bulkhead.executeSupplier(call);
        } catch (KubernetesClientException e) {
            throw ClusterException.of(e);
        } catch (BulkheadFullException e) {
            throw ClusterException.unreachable(e);
        }
    }
}
