package dev.steward.runtime.work;

import org.jspecify.annotations.Nullable;

/**
 * One replica's right to run a key, with the key's counters from when the lease began.
 *
 * @param token the fencing token, which is higher than that of any earlier lease of any key
 * @param wakes the wake counter. If it has changed when the run ends, the key runs again.
 * @param failures the number of failed runs in a row before this one
 * @param traceparent the trace of the event that caused this run, if the event had one
 */
record WorkQueueLease(
        WorkKey key,
        long token,
        long wakes,
        int failures,
        @Nullable String traceparent) {}
