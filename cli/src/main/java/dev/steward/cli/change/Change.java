package dev.steward.cli.change;

import dev.steward.events.input.Event;
import java.util.List;

/**
 * What a command does about one subject.
 *
 * @param action such as {@code created} or {@code unchanged}
 * @param events none if all has been asked for before
 */
public record Change(String subject, String action, List<Event> events, Goal goal) {
    static Change of(String subject, String action, Event event, Goal goal) {
        return new Change(subject, action, List.of(event), goal);
    }

    static Change none(String subject, Goal goal) {
        return new Change(subject, "unchanged", List.of(), goal);
    }
}
