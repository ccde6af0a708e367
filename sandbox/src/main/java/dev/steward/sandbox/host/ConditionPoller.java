package dev.steward.sandbox.host;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for a condition by checking it at intervals. */
public final class ConditionPoller {
    private static final Duration INTERVAL = Duration.ofMillis(100);

    private ConditionPoller() {}

    /** Returns whether the condition came true within the limit. */
    public static boolean until(Duration limit, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > limit.toNanos()) {
                return false;
            }
            pause();
        }
        return true;
    }

    /** Waits for one polling interval. */
    public static void pause() {
        try {
            Thread.sleep(INTERVAL);
        } catch (InterruptedException e) {
            throw SandboxException.interrupted(e);
        }
    }
}
