package dev.steward.runtime.testservice;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.awaitility.core.ConditionFactory;

/** Provides the Awaitility settings with which tests wait for a condition. */
public final class AwaitilityDefaults {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private AwaitilityDefaults() {}

    public static ConditionFactory eventually() {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(LIMIT);
    }

    /** Returns a wait for a condition that must hold for this whole time. */
    public static ConditionFactory throughout(Duration time) {
        return eventually().during(time).atMost(time.plusSeconds(5));
    }
}
