package dev.steward.updater.controller.rules;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.events.version.RemovalEventPrecedence;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The highest event of each type about an external controller. A removal drops an {@code added} event of the same or a
 * lower version. This is the {@code wanted} column.
 */
public record DesiredJujuController(
        @Nullable ExternalControllerAdded added, @Nullable ExternalControllerRemoved removed) {
    public static final DesiredJujuController NONE = new DesiredJujuController(null, null);

    public DesiredJujuController with(ExternalControllerEvent event) {
        DesiredJujuController both = switch (event) {
            case ExternalControllerAdded next ->
                new DesiredJujuController(EventVersionPrecedence.highest(added, next), removed);
            case ExternalControllerRemoved next ->
                new DesiredJujuController(added, EventVersionPrecedence.highest(removed, next));
        };
        return new DesiredJujuController(both.toWatch().orElse(null), both.removed);
    }

    /** Returns the event that says how to reach the controller, or nothing if the controller is removed. */
    public Optional<ExternalControllerAdded> toWatch() {
        return Optional.ofNullable(added).filter(event -> RemovalEventPrecedence.survives(event, removed));
    }

    long version() {
        return Math.max(EventVersionPrecedence.version(added), EventVersionPrecedence.version(removed));
    }
}
