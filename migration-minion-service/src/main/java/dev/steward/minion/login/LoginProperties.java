package dev.steward.minion.login;

import io.github.resilience4j.ratelimiter.RateLimiterConfig;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/** How fast one replica logs in to one target. The defaults are the limit of a Juju controller. */
@Validated
@ConfigurationProperties("steward.logins")
record LoginProperties(
        @DefaultValue("10") @Positive int burst,
        @DefaultValue("250ms") @DurationMin(millis = 1) Duration interval) {
    /** A login that would have to wait longer for its turn is left for a later round. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    RateLimiterConfig limiter() {
        return RateLimiterConfig.custom()
                .limitForPeriod(burst)
                .limitRefreshPeriod(interval.multipliedBy(burst))
                .timeoutDuration(LONGEST_WAIT)
                .build();
    }
}
