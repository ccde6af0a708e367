package dev.steward.undertaker;

import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The {@code steward.undertaker.*} settings.
 *
 * @param minDestroyDelay how long every model stays retired, at least, before it is destroyed
 */
@Validated
@ConfigurationProperties("steward.undertaker")
record UndertakerProperties(
        @DefaultValue("0s") @DurationMin @DurationMax(days = 3650)
        Duration minDestroyDelay) {}
