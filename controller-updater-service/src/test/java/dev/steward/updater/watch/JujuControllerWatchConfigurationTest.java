package dev.steward.updater.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerRegistry;
import io.github.resilience4j.ratelimiter.RateLimiter;
import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import io.github.resilience4j.springboot.circuitbreaker.autoconfigure.CircuitBreakerAutoConfiguration;
import io.github.resilience4j.springboot.ratelimiter.autoconfigure.RateLimiterAutoConfiguration;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

class JujuControllerWatchConfigurationTest {
    @Test
    void theWatchSettingsSetTheDialRateAndTheBackoff() {
        try (var context = start("--steward.watch.dials-per-second=40", "--steward.watch.longest-retry=10s")) {
            RateLimiterConfig dials = context.getBean(RateLimiterRegistry.class)
                    .rateLimiter("dials")
                    .getRateLimiterConfig();
            var backoff = context.getBean(JujuControllerConnector.class)
                    .newBreaker("a")
                    .getCircuitBreakerConfig()
                    .getWaitIntervalFunctionInOpenState();

            assertThat(dials.getLimitForPeriod()).isEqualTo(4);
            assertThat(dials.getLimitRefreshPeriod()).hasMillis(100);
            assertThat(dials.getTimeoutDuration()).hasMinutes(10);
            assertThat(backoff.apply(1)).isBetween(210L, 390L);
            assertThat(backoff.apply(20)).isEqualTo(10_000L);
        }
    }

    @Test
    void aControllersBreakerOpensAfterThreeFailedDials() {
        try (var context = start()) {
            CircuitBreaker breaker =
                    context.getBean(JujuControllerConnector.class).newBreaker("a");
            for (int dial = 0; dial < 3; dial++) {
                assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.CLOSED);
                breaker.onError(0, TimeUnit.NANOSECONDS, new IOException());
            }

            assertThat(breaker.getState()).isEqualTo(CircuitBreaker.State.OPEN);
            assertThat(breaker.getCircuitBreakerConfig().getPermittedNumberOfCallsInHalfOpenState())
                    .isOne();
        }
    }

    @Test
    void eachControllerGetsItsOwnLimitsWithoutAnEntryInARegistry() {
        try (var context = start()) {
            var connector = context.getBean(JujuControllerConnector.class);
            RateLimiter changes = connector.newChangeLimiter();

            assertThat(connector.newBreaker("a")).isNotSameAs(connector.newBreaker("b"));
            assertThat(changes).isNotSameAs(connector.newChangeLimiter());
            assertThat(changes.getRateLimiterConfig().getLimitForPeriod()).isEqualTo(5);
            assertThat(changes.getRateLimiterConfig().getLimitRefreshPeriod()).hasSeconds(5);
            assertThat(context.getBean(CircuitBreakerRegistry.class).getAllCircuitBreakers())
                    .isEmpty();
            assertThat(context.getBean(RateLimiterRegistry.class).getAllRateLimiters())
                    .map(RateLimiter::getName)
                    .containsExactly("dials");
        }
    }

    private static ConfigurableApplicationContext start(String... settings) {
        return new SpringApplicationBuilder(
                        JujuControllerWatchConfiguration.class,
                        JujuControllerConnector.class,
                        RateLimiterAutoConfiguration.class,
                        CircuitBreakerAutoConfiguration.class)
                .web(WebApplicationType.NONE)
                .run(settings);
    }
}
