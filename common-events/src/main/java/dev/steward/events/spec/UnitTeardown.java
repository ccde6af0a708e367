package dev.steward.events.spec;

import dev.steward.events.check.Require;
import java.time.Duration;

/**
 * A departing unit keeps its pod until {@code steward.unit.dead} arrives.
 *
 * @param timeout The longest time to wait for that event.
 */
public record UnitTeardown(Duration timeout) {
    public UnitTeardown {
        Require.timeout(Require.present("timeout", timeout));
    }
}
