package dev.steward.juju;

import java.time.Duration;
import java.util.stream.Stream;

/**
 * How long a {@link JujuClient} waits and how much it reads.
 *
 * @param dial the time for a name to resolve, and then the time for each address to open a WebSocket
 * @param stagger the head start that each address gets before the next one is dialled
 * @param call the time for the reply to a call
 * @param pingInterval the time between a watch's pings
 * @param pingTimeout the time for the reply to a ping
 * @param replyBytes the size of the largest reply
 */
public record JujuConnectionLimits(
        Duration dial, Duration stagger, Duration call, Duration pingInterval, Duration pingTimeout, int replyBytes) {
    public static final JujuConnectionLimits DEFAULT = new JujuConnectionLimits(
            Duration.ofSeconds(10),
            Duration.ofMillis(200),
            Duration.ofSeconds(30),
            Duration.ofMinutes(1),
            Duration.ofSeconds(30),
            1024 * 1024);

    public JujuConnectionLimits {
        if (replyBytes <= 0
                || !Stream.of(dial, stagger, call, pingInterval, pingTimeout).allMatch(Duration::isPositive)) {
            throw new IllegalArgumentException("every limit of the Juju client must be above zero");
        }
    }
}
