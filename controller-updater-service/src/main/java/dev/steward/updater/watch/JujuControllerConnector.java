package dev.steward.updater.watch;

import dev.steward.events.value.Address;
import dev.steward.events.value.Controller;
import dev.steward.juju.ControllerAddressWatch;
import dev.steward.juju.JujuClient;
import dev.steward.juju.JujuException;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/**
 * Opens watches on controllers, behind one rate limiter for all and a circuit breaker for each. What belongs to a single
 * controller takes its configuration from Resilience4j's registry but is not registered there, because the registry
 * would keep it forever and give it metric series of its own.
 */
@Component
class JujuControllerConnector {
    /** A watch, and the addresses that the controller advertised when it was opened. */
    record OpenWatch(ControllerAddressWatch watch, List<Address> advertised) {}

    private final JujuClient juju;
    private final RateLimiter dialLimiter;
    private final RateLimiterConfig changeLimiterConfig;
    private final CircuitBreakerConfig breakerConfig;
    private final Duration shortestRetry;

    JujuControllerConnector(
            JujuClient juju,
            RateLimiterRegistry limiters,
            CircuitBreakerRegistry breakers,
            JujuControllerWatchProperties properties) {
        this.juju = juju;
        this.dialLimiter = limiters.find(JujuControllerWatchConfiguration.DIALS).orElseThrow();
        this.changeLimiterConfig = limiters.getConfiguration(JujuControllerWatchConfiguration.ADDRESS_CHANGES)
                .orElseThrow();
        this.breakerConfig = breakers.getConfiguration(JujuControllerWatchConfiguration.CONTROLLER)
                .orElseThrow();
        this.shortestRetry = properties.shortestRetry();
    }

    CircuitBreaker newBreaker(String controllerUuid) {
        return CircuitBreaker.of(controllerUuid, breakerConfig);
    }

    /** Returns a limiter for one watch, so that a controller that announces endless changes cannot flood the reports. */
    RateLimiter newChangeLimiter() {
        return RateLimiter.of(JujuControllerWatchConfiguration.ADDRESS_CHANGES, changeLimiterConfig);
    }

    void awaitPermission(RateLimiter limiter) throws InterruptedException {
        while (!limiter.acquirePermission()) {
            pause();
        }
    }

    /** Waits for the shortest time that lies between two dials of one controller. */
    void pause() throws InterruptedException {
        Thread.sleep(shortestRetry);
    }

    /** Waits for the breaker's permission and dials. Every outcome is recorded, or the breaker would stay half open. */
    OpenWatch open(Controller controller, CircuitBreaker breaker) throws JujuException, InterruptedException {
        while (!breaker.tryAcquirePermission()) {
            pause();
        }
        try {
            awaitPermission(dialLimiter);
            ControllerAddressWatch watch = juju.watch(controller);
            var opened = new OpenWatch(watch, watch.next());
            breaker.onSuccess(0, TimeUnit.NANOSECONDS);
            return opened;
        } catch (JujuException | InterruptedException | RuntimeException e) {
            breaker.onError(0, TimeUnit.NANOSECONDS, e);
            throw e;
        }
    }
}
