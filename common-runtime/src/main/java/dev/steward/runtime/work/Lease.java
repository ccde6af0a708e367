package dev.steward.runtime.work;

import org.jspecify.annotations.Nullable;

/**
 * A key as it was when a replica took it.
 *
 * @param token the fencing token: unique, and higher than that of any earlier claim of any key
 * @param wakes the wake counter; if it has moved when the run ends, the key runs again
 * @param failures failed runs in a row before this one
 * @param traceparent of the event that this run follows from, if that had one
 */
record Lease(
        WorkKey key,
        long token,
        long wakes,
        int failures,
        @Nullable String traceparent) {}
