package dev.steward.runtime.loop;

import dev.steward.events.EventLimits;
import dev.steward.events.SafeText;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The status of one long-running part of a service, as health, metrics and {@code /actuator/workers} show it. */
public final class BackgroundWorkerStatus {
    public enum State {
        STARTING,
        RUNNING,
        /** It has failed, and will be tried again. */
        FAILING,
        STOPPED
    }

    /** {@code restarts} counts the failures since the process began. */
    public record Snapshot(
            String name,
            State state,
            long restarts,
            @Nullable String lastError,
            @Nullable Instant lastErrorAt) {}

    private final Clock clock;
    private Snapshot current;

    BackgroundWorkerStatus(String name, Clock clock) {
        this.clock = clock;
        this.current = new Snapshot(name, State.STARTING, 0, null, null);
    }

    public void running() {
        enter(State.RUNNING);
    }

    public synchronized void failed(String cause) {
        current = new Snapshot(
                current.name(),
                State.FAILING,
                current.restarts() + 1,
                SafeText.printable(cause, EventLimits.MESSAGE_LENGTH),
                clock.instant());
    }

    void stopped() {
        enter(State.STOPPED);
    }

    public synchronized Snapshot snapshot() {
        return current;
    }

    private synchronized void enter(State state) {
        current = new Snapshot(current.name(), state, current.restarts(), current.lastError(), current.lastErrorAt());
    }
}
