package dev.steward.updater.watch;

import dev.steward.juju.JujuConnectionLimits;
import jakarta.validation.constraints.Min;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The {@code steward.watch.*} settings. A silent controller is reported after one ping interval and two time-outs, those
 * of the ping and of the next dial.
 *
 * @param timeout the time allowed for a dial, a call or a ping
 * @param longestRetry the longest wait between two dials of a controller that keeps failing
 * @param dialsPerSecond the limit over all controllers. Without it, the handshakes after a start would time each other out.
 */
@Validated
@ConfigurationProperties("steward.watch")
record JujuControllerWatchProperties(
        @DefaultValue("10s") @DurationMin(millis = 1) Duration pingInterval,
        @DefaultValue("8s") @DurationMin(millis = 1) Duration timeout,
        @DefaultValue("1m") @DurationMin(millis = 100) Duration longestRetry,
        @DefaultValue("150") @Min(10) int dialsPerSecond) {

    JujuConnectionLimits connectionLimits() {
        var defaults = JujuConnectionLimits.DEFAULT;
        return new JujuConnectionLimits(
                timeout, defaults.stagger(), timeout, pingInterval, timeout, defaults.replyBytes());
    }

    /** Returns the shortest wait between two dials of one controller. */
    Duration shortestRetry() {
        return longestRetry.dividedBy(100);
    }
}
