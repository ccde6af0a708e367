package dev.steward.events.spec;

import dev.steward.events.check.Require;
import java.time.Duration;

/**
 * A departing unit keeps its pod until {@code steward.unit.dead} arrives.
 *
 * @param timeout How long to wait for that at most.
 */
public record UnitTeardown(Duration timeout) {
    public UnitTeardown {
        Require.timeout(Require.present("timeout", timeout));
    }
}
