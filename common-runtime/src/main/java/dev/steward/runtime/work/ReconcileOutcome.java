package dev.steward.runtime.work;

import dev.steward.events.StateMessage;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * The result of a run. All of it is committed in one transaction, or none of it if the lease was lost.
 *
 * @param store writes the service's new state, inside that transaction
 * @param statements messages that each hold the whole state of a key. Only those that have changed are published.
 * @param wakes the keys that must run because of this outcome
 */
public record ReconcileOutcome(Runnable store, List<StateMessage> statements, Set<WorkKey> wakes, Next next) {

    /** When the key runs again, unless it is woken sooner. */
    public sealed interface Next {}

    /** The key does not run again until it is woken. */
    public record Done() implements Next {}

    /** The key runs again after the delay. */
    public record Again(Duration delay) implements Next {}

    /** The key runs again after a backoff that grows with each failure in a row, and is at least {@code retryAfter}. */
    public record Failed(String cause, Duration retryAfter) implements Next {}

    public static ReconcileOutcome done() {
        return only(new Done());
    }

    public static ReconcileOutcome again(Duration delay) {
        return only(new Again(delay));
    }

    public static ReconcileOutcome failed(String cause) {
        return failed(cause, Duration.ZERO);
    }

    public static ReconcileOutcome failed(String cause, Duration retryAfter) {
        return only(new Failed(cause, retryAfter));
    }

    public ReconcileOutcome storing(Runnable store) {
        return new ReconcileOutcome(store, statements, wakes, next);
    }

    public ReconcileOutcome publishing(List<? extends StateMessage> statements) {
        return new ReconcileOutcome(store, List.copyOf(statements), wakes, next);
    }

    public ReconcileOutcome waking(Collection<WorkKey> wakes) {
        return new ReconcileOutcome(store, statements, Set.copyOf(wakes), next);
    }

    private static ReconcileOutcome only(Next next) {
        return new ReconcileOutcome(() -> {}, List.of(), Set.of(), next);
    }
}
