package dev.steward.runtime.intake;

import dev.steward.events.Topic;
import dev.steward.runtime.work.WorkKey;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;

/** Stores a service's incoming messages as desired state. */
public interface EventHandler {
    /** Returns the topics to consume. */
    Set<Topic> reads();

    /**
     * Stores a batch, in the transaction that also stores its offsets. Only one replica does so at a time. Messages may
     * come in any order and more than once. It must not call Kubernetes or a Juju controller.
     */
    void store(EventBatch batch);

    /**
     * Drops the large content of a few rows that no event has changed since {@code before}, and wakes the keys that
     * this affects. It runs under the same lock as {@link #store}.
     *
     * @return true if it dropped something, and should be called again at once
     */
    default boolean expire(Instant before, Consumer<WorkKey> wake) {
        return false;
    }
}
