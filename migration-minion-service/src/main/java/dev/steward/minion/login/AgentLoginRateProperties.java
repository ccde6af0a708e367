package dev.steward.minion.login;

import jakarta.validation.constraints.Positive;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The {@code steward.logins.*} settings, which limit how fast one replica logs in to one target. The defaults are a Juju
 * controller's own limit.
 */
@Validated
@ConfigurationProperties("steward.logins")
record AgentLoginRateProperties(
        @DefaultValue("10") @Positive int burst,
        @DefaultValue("250ms") @DurationMin(millis = 1) Duration interval) {}
