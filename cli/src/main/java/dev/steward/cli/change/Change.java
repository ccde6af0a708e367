package dev.steward.cli.change;

import dev.steward.events.input.Event;
import java.util.List;

/**
 * What a command does about one subject.
 *
 * @param action such as {@code created} or {@code unchanged}
 * @param events none if all has been asked for before
 */
public record Change(String subject, String action, List<Event> events, List<Goal> goals) {
    /** Sends the goal's request. */
    static Change of(String subject, String action, Goal goal) {
        return new Change(subject, action, List.of(goal.request()), List.of(goal));
    }

    static Change none(String subject, Goal goal) {
        return new Change(subject, "unchanged", List.of(), List.of(goal));
    }
}
