package dev.steward.updater.watch;

import dev.steward.juju.JujuClient;
import io.github.resilience4j.common.circuitbreaker.configuration.CircuitBreakerConfigCustomizer;
import io.github.resilience4j.common.ratelimiter.configuration.RateLimiterConfigCustomizer;
import io.github.resilience4j.core.IntervalFunction;
import java.time.Duration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Applies {@link JujuControllerWatchProperties} to the Juju client, and to the Resilience4j names that {@code application.yaml}
 * declares.
 */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(JujuControllerWatchProperties.class)
class JujuControllerWatchConfiguration {
    static final String DIALS = "dials";
    static final String ADDRESS_CHANGES = "address-changes";
    static final String CONTROLLER = "controller";

    @Bean
    JujuClient juju(JujuControllerWatchProperties properties) {
        return JujuClient.create(properties.connectionLimits());
    }

    /** Spreads each second's dials over ten periods, so that they do not all start at once. */
    @Bean
    RateLimiterConfigCustomizer dialRate(JujuControllerWatchProperties properties) {
        return RateLimiterConfigCustomizer.of(
                DIALS,
                config -> config.limitForPeriod(properties.dialsPerSecond() / 10)
                        .limitRefreshPeriod(Duration.ofMillis(100)));
    }

    @Bean
    CircuitBreakerConfigCustomizer controllerBackoff(JujuControllerWatchProperties properties) {
        return CircuitBreakerConfigCustomizer.of(
                CONTROLLER,
                config -> config.waitIntervalFunctionInOpenState(IntervalFunction.ofExponentialRandomBackoff(
                        properties.shortestRetry().multipliedBy(3), 2, 0.3, properties.longestRetry())));
    }
}
