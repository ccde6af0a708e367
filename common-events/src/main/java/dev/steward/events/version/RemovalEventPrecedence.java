package dev.steward.events.version;

import dev.steward.events.input.Event;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether the removal of an application or an external controller cancels its other events. */
public final class RemovalEventPrecedence {
    private RemovalEventPrecedence() {}

    /** Returns whether the event has a higher version than the removal. On equal versions, the removal wins. */
    public static boolean survives(Event event, @Nullable Event removal) {
        return event.version() > EventVersionPrecedence.version(removal);
    }

    /** Returns the event with the highest version. On equal versions, the removal wins, and then the earlier argument. */
    public static Optional<Event> latest(@Nullable Event removal, @Nullable Event... others) {
        return Stream.of(others)
                .filter(Objects::nonNull)
                .filter(event -> survives(event, removal))
                .max(Comparator.comparingLong(Event::version))
                .or(() -> Optional.ofNullable(removal));
    }
}
