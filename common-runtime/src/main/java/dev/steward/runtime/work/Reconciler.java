package dev.steward.runtime.work;

import dev.steward.events.Topic;
import java.util.Set;

/** A service's work: bring one key closer to what is wanted. */
public interface Reconciler {
    /** The topics that this reconciler's outcomes publish to. */
    Set<Topic> publishes();

    /**
     * Runs outside any transaction, on a virtual thread, never twice at once for one key while its lease holds. It must
     * store nothing itself, and be safe to abandon at any point and to repeat. It is interrupted when an urgent event
     * arrives, the lease is lost or the service stops. An exception counts as a failure and is retried with backoff.
     */
    Outcome reconcile(ReconcileContext context) throws InterruptedException;
}
