package dev.steward.updater.watch;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.juju.ControllerWatch;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.core.IntervalFunction;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Opens watches, at a pace shared by all controllers and behind a breaker for each. */
@Component
class ControllerConnector {
    private static final int FAILURES_TO_OPEN = 3;

    private static final RateLimiterConfig CHANGES = RateLimiterConfig.custom()
            .limitForPeriod(5)
            .limitRefreshPeriod(Duration.ofSeconds(5))
            .timeoutDuration(Duration.ofMinutes(1))
            .build();

    private final JujuClient juju;
    private final RateLimiter pace;
    private final CircuitBreakerConfig breakers;
    private final Duration pause;

    ControllerConnector(JujuClient juju, WatchProperties settings) {
        this.juju = juju;
        this.pause = settings.longestRetry().dividedBy(100);
        this.pace = RateLimiter.of(
                "dials",
                RateLimiterConfig.custom()
                        .limitForPeriod(settings.dialsPerSecond() / 10)
                        .limitRefreshPeriod(Duration.ofMillis(100))
                        .timeoutDuration(Duration.ofMinutes(10))
                        .build());
        this.breakers = CircuitBreakerConfig.custom()
                .slidingWindowSize(FAILURES_TO_OPEN)
                .minimumNumberOfCalls(FAILURES_TO_OPEN)
                .failureRateThreshold(100)
                .permittedNumberOfCallsInHalfOpenState(1)
                .waitIntervalFunctionInOpenState(IntervalFunction.ofExponentialRandomBackoff(
                        pause.multipliedBy(3), 2, 0.3, settings.longestRetry()))
                .build();
    }

    CircuitBreaker newBreaker(String controller) {
        return CircuitBreaker.of(controller, breakers);
    }

    /** A controller that announces changes without end must not fill the reports, or keep the database from the others. */
    RateLimiter newChangeLimiter() {
        return RateLimiter.of("changes", CHANGES);
    }

    void awaitPermission(RateLimiter limiter) throws InterruptedException {
        while (!limiter.acquirePermission()) {
            pause();
        }
    }

    /** The least wait between two dials of one controller. */
    void pause() throws InterruptedException {
        Thread.sleep(pause);
    }

    /** A watch, with the addresses that it has read first. */
    record OpenWatch(ControllerWatch watch, List<Address> advertised) {}

    /** Waits for the breaker's permission. Every way out gives it back, so a trial cannot leave the breaker half open. */
    OpenWatch open(Controller controller, CircuitBreaker breaker) throws JujuException, InterruptedException {
        while (!breaker.tryAcquirePermission()) {
            pause();
        }
        try {
            awaitPermission(pace);
            ControllerWatch watch = juju.watch(controller);
            var opened = new OpenWatch(watch, watch.next());
            breaker.onSuccess(0, TimeUnit.NANOSECONDS);
            return opened;
        } catch (JujuException | InterruptedException | RuntimeException e) {
            breaker.onError(0, TimeUnit.NANOSECONDS, e);
            throw e;
        }
    }
}
