package dev.steward.cli.change;

import dev.steward.events.input.Event;
import java.util.List;

/**
 * The events to send for one subject, and the conditions that say when they have taken effect.
 *
 * @param action what the request does, such as {@code created} or {@code unchanged}
 * @param events the events to send, which are none if the same was requested before
 */
public record Change(String subject, String action, List<Event> events, List<Goal> conditions) {
    public List<Goal> goals() {
        return conditions;
    }

    /** Returns a request that sends the condition's event and waits for the condition. */
    public static Change of(String subject, String action, Goal condition) {
        return new Change(subject, action, List.of(condition.request()), List.of(condition));
    }

    public static Change unchanged(String subject, Goal condition) {
        return new Change(subject, "unchanged", List.of(), List.of(condition));
    }
}
