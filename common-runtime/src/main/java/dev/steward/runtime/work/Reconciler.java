package dev.steward.runtime.work;

import dev.steward.events.Topic;
import java.util.Set;

/** Brings one key closer to its desired state. Each service has one. */
public interface Reconciler {
    /** Returns the topics that this reconciler's outcomes publish to. */
    Set<Topic> publishes();

    /**
     * Reconciles one key. It runs outside any transaction, on a virtual thread, and never twice at once for one key
     * while the lease holds. It must store nothing itself, and be safe to repeat and to {@linkplain ReconcileContext
     * cancel} at any point. Any other exception than {@link ReconcileCancelledException} counts as a failure, and is retried
     * with backoff.
     */
    ReconcileOutcome reconcile(ReconcileContext context) throws InterruptedException;
}
