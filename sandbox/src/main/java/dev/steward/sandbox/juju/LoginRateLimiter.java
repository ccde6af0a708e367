package dev.steward.sandbox.juju;

import java.time.Duration;
import java.util.function.LongSupplier;

/** A token bucket for agent logins. It admits every login until {@link #set} is called. Thread-safe. */
final class LoginRateLimiter {
    private final LongSupplier nanoTime;
    private boolean limited;
    private int burst;
    private long refillNanos;
    private double tokens;
    private long countedAt;

    LoginRateLimiter(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    synchronized void set(int burst, Duration refill) {
        if (burst < 0 || !refill.isPositive()) {
            throw new IllegalArgumentException("the burst must be 0 or more and the refill time above 0");
        }
        this.burst = burst;
        limited = true;
        refillNanos = refill.toNanos();
        tokens = burst;
        countedAt = nanoTime.getAsLong();
    }

    synchronized boolean admit() {
        if (!limited) {
            return true;
        }
        long now = nanoTime.getAsLong();
        tokens = Math.min(burst, tokens + (double) (now - countedAt) / refillNanos);
        countedAt = now;
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }
}
