package dev.steward.runtime.work;

import dev.steward.events.StateMessage;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/**
 * What a run leaves behind. All of it is committed in one transaction, or none if the lease was lost.
 *
 * @param store writes the service's new state, inside that transaction
 * @param statements the whole current state of their keys; only those that changed are published
 * @param wakes other keys that must run because of this
 */
public record Outcome(Runnable store, List<StateMessage> statements, Set<WorkKey> wakes, Next next) {

    /** When the key runs again, unless it is woken sooner. */
    public sealed interface Next {}

    /** Not until it is woken. */
    public record Done() implements Next {}

    /** After a delay. */
    public record Again(Duration delay) implements Next {}

    /** After a backoff that grows with each failure in a row, and is at least as long as the other side asked for. */
    public record Failed(String cause, Duration retryAfter) implements Next {}

    public static Outcome done() {
        return only(new Done());
    }

    public static Outcome again(Duration delay) {
        return only(new Again(delay));
    }

    public static Outcome failed(String cause) {
        return failed(cause, Duration.ZERO);
    }

    public static Outcome failed(String cause, Duration retryAfter) {
        return only(new Failed(cause, retryAfter));
    }

    public Outcome storing(Runnable store) {
        return new Outcome(store, statements, wakes, next);
    }

    public Outcome publishing(List<? extends StateMessage> statements) {
        return new Outcome(store, List.copyOf(statements), wakes, next);
    }

    public Outcome waking(Collection<WorkKey> wakes) {
        return new Outcome(store, statements, Set.copyOf(wakes), next);
    }

    private static Outcome only(Next next) {
        return new Outcome(() -> {}, List.of(), Set.of(), next);
    }
}
