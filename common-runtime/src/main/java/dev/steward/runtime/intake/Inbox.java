package dev.steward.runtime.intake;

import dev.steward.events.Topic;
import java.util.Set;

/** A service's way from messages to stored desired state. */
public interface Inbox {
    /** The topics to consume. */
    Set<Topic> reads();

    /**
     * Stores a batch, inside the transaction that also stores its offsets; one replica does so at a time. Messages come
     * in any order and may be repeats. Never calls Kubernetes or a controller.
     */
    void store(Batch batch);
}
