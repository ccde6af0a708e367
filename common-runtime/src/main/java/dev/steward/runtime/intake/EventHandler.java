package dev.steward.runtime.intake;

import dev.steward.events.Topic;
import dev.steward.runtime.work.WorkKey;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;

/** A service's way from messages to stored desired state. */
public interface EventHandler {
    /** The topics to consume. */
    Set<Topic> reads();

    /**
     * Stores a batch, inside the transaction that also stores its offsets; one replica does so at a time. Messages come
     * in any order and may be repeats. Never calls Kubernetes or a controller.
     */
    void store(EventBatch batch);

    /**
     * Drops the bulk of a few rows about which nothing new has come since then, and names the keys that must run because of
     * that. It runs as {@link #store} does, and again at once if it returns true.
     */
    default boolean expire(Instant before, Consumer<WorkKey> wake) {
        return false;
    }
}
