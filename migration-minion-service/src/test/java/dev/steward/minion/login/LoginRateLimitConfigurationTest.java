package dev.steward.minion.login;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import io.github.resilience4j.ratelimiter.RateLimiterRegistry;
import io.github.resilience4j.springboot.ratelimiter.autoconfigure.RateLimiterAutoConfiguration;
import org.junit.jupiter.api.Test;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;

class LoginRateLimitConfigurationTest {
    @Test
    void theLoginSettingsSetTheRateOfLogins() {
        try (var context = new SpringApplicationBuilder(
                        LoginRateLimitConfiguration.class, RateLimiterAutoConfiguration.class)
                .web(WebApplicationType.NONE)
                .run("--steward.logins.burst=4", "--steward.logins.interval=500ms")) {
            RateLimiterConfig logins = context.getBean(RateLimiterRegistry.class)
                    .getConfiguration("logins")
                    .orElseThrow();

            assertThat(logins.getLimitForPeriod()).isEqualTo(4);
            assertThat(logins.getLimitRefreshPeriod()).hasSeconds(2);
            assertThat(logins.getTimeoutDuration()).hasSeconds(20);
        }
    }
}
