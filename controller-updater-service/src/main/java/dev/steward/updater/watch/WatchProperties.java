package dev.steward.updater.watch;

import dev.steward.juju.JujuClient;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The {@code steward.watch.*} settings. A silent controller is reported after an interval and two time-outs: a ping's
 * and the next dial's.
 *
 * @param timeout for a dial, a call or a ping
 * @param longestRetry the most that a controller which keeps failing waits between two dials
 * @param dialsPerSecond over all controllers, so that a start does not spend every dial's time on the others' handshakes
 */
@Validated
@ConfigurationProperties("steward.watch")
public record WatchProperties(
        @DefaultValue("10s") @DurationMin(millis = 1) Duration pingInterval,
        @DefaultValue("8s") @DurationMin(millis = 1) Duration timeout,
        @DefaultValue("1m") @DurationMin(millis = 100) Duration longestRetry,
        @DefaultValue("150") @Min(10) int dialsPerSecond) {

    public JujuClient.Limits limits() {
        var usual = JujuClient.Limits.DEFAULT;
        return new JujuClient.Limits(timeout, usual.stagger(), timeout, pingInterval, timeout, usual.replyBytes());
    }
}
