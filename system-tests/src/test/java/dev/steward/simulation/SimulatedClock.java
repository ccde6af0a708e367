package dev.steward.simulation;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that moves only when the scheduler moves it. */
final class SimulatedClock extends Clock {
    private Instant now = Instant.parse("2027-01-01T00:00:00Z");

    void advanceTo(Instant time) {
        now = time;
    }

    boolean hasReached(Instant time) {
        return !now.isBefore(time);
    }

    Instant after(Duration delay) {
        return now.plus(delay);
    }

    @Override
    public Instant instant() {
        return now;
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        throw new UnsupportedOperationException();
    }
}
