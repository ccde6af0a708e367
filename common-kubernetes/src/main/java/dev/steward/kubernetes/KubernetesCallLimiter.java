package dev.steward.kubernetes;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.bulkhead.BulkheadFullException;
import io.github.resilience4j.bulkhead.BulkheadRegistry;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.core.IntervalBiFunction;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Limits the concurrent calls to one cluster, retries a call after a 429 or a 5xx, and turns failures into
 * {@link ClusterException}.
 */
final class KubernetesCallLimiter {
    /** The name of the Resilience4j configurations that all clusters share. */
    static final String SHARED_CONFIG = "kubernetes";

    /** No attempt begins later than this after the first. */
    private static final Duration RETRY_TIME_LIMIT = Duration.ofSeconds(15);

    /** Resilience4j tells an interval function the number of the attempt, but not when the first one began. */
    private static final ScopedValue<Long> FIRST_ATTEMPT_NANOS = ScopedValue.newInstance();

    /** A negative interval makes Resilience4j throw the last failure. */
    private static final long GIVE_UP = -1;

    private final Bulkhead bulkhead;
    private final CircuitBreaker breaker;
    private final Retry retry;

    /**
     * Takes the limits from the instances of this name, or from {@link #SHARED_CONFIG} where there is none. It replaces
     * the breaker and the retry in their registries with ones that know which failures count.
     */
    KubernetesCallLimiter(
            String name, BulkheadRegistry bulkheads, CircuitBreakerRegistry breakers, RetryRegistry retries) {
        bulkhead = bulkheads.bulkhead(name, SHARED_CONFIG);
        breaker = CircuitBreaker.of(
                name,
                countingOutages(breakers.circuitBreaker(name, SHARED_CONFIG).getCircuitBreakerConfig()));
        retry = Retry.of(
                name, retryingServerErrors(retries.retry(name, SHARED_CONFIG).getRetryConfig()));
        breakers.replace(name, breaker);
        retries.replace(name, retry);
    }

    <T> T read(Supplier<T> call) {
        try {
            return breaker.executeSupplier(() -> write(call));
        } catch (CallNotPermittedException e) {
            throw ClusterException.unreachable(e);
        }
    }

    /** Bypasses the breaker, because one model's hanging admission webhook must not stop the other models. */
    <T> T write(Supplier<T> call) {
        return retrying(() -> withPermit(call));
    }

    /**
     * Retries a call that the server turned away, and holds no permit between the attempts. A write cannot take effect
     * twice, because it is either a create or carries the UID or resource version of the object that it changes.
     */
    <T> T retrying(Supplier<T> call) {
        return ScopedValue.where(FIRST_ATTEMPT_NANOS, System.nanoTime()).call(() -> retry.executeSupplier(call));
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

    private static CircuitBreakerConfig countingOutages(CircuitBreakerConfig limits) {
        return CircuitBreakerConfig.from(limits)
                .recordException(failure -> failure instanceof ClusterException cluster
                        && cluster.kind() == ClusterException.Kind.UNREACHABLE
                        && !cluster.isThrottled())
                .ignoreException(_ -> Thread.currentThread().isInterrupted())
                .build();
    }

    private static RetryConfig retryingServerErrors(RetryConfig limits) {
        IntervalBiFunction<Object> backoff = limits.getIntervalBiFunction();
        return RetryConfig.custom()
                .maxAttempts(limits.getMaxAttempts())
                .retryOnException(failure -> failure instanceof ClusterException cluster && cluster.isServerError())
                .intervalBiFunction((attempt, outcome) ->
                        pauseMillis(backoff.apply(attempt, outcome), (ClusterException) outcome.getLeft()))
                .build();
    }

    /** Returns the backoff or the server's {@code Retry-After}, whichever is longer, if there is time for it. */
    private static long pauseMillis(long backoffMillis, ClusterException failure) {
        long pause = Math.max(backoffMillis, failure.retryAfter().toMillis());
        Duration elapsed = Duration.ofNanos(System.nanoTime() - FIRST_ATTEMPT_NANOS.get());
        return elapsed.plusMillis(pause).compareTo(RETRY_TIME_LIMIT) > 0 ? GIVE_UP : pause;
    }
}
