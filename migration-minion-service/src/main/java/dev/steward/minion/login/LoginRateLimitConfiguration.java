package dev.steward.minion.login;

import io.github.resilience4j.common.ratelimiter.configuration.RateLimiterConfigCustomizer;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Applies {@link AgentLoginRateProperties} to Resilience4j's configuration {@value #LOGINS}, which {@code application.yaml}
 * declares.
 */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(AgentLoginRateProperties.class)
class LoginRateLimitConfiguration {
    static final String LOGINS = "logins";

    @Bean
    RateLimiterConfigCustomizer loginRate(AgentLoginRateProperties properties) {
        return RateLimiterConfigCustomizer.of(
                LOGINS,
                config -> config.limitForPeriod(properties.burst())
                        .limitRefreshPeriod(properties.interval().multipliedBy(properties.burst())));
    }
}
