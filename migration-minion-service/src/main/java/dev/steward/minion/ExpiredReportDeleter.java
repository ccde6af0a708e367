package dev.steward.minion;

import dev.steward.events.Topic;

/** The event handler's port to the outbox. */
@FunctionalInterface
public interface ExpiredReportDeleter {
    /** Deletes the key from a compacted topic, once the caller's transaction has committed. */
    void retract(Topic topic, String key);
}
