package dev.steward.events.version;

import static java.util.Objects.requireNonNull;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import java.util.Comparator;

/**
 * Ranks two different events of one type and version, where the wrong choice could delete data, leave the services
 * waiting for each other, or send a model's agents to different controllers. The events may be on different partitions, so each service, and each replay, may read them
 * in another order.
 */
public final class EventVersionTieBreaker {
    private static final Comparator<ModelDying> BY_SAFETY = Comparator.<ModelDying, Boolean>comparing(
                    dying -> dying.storage() != ModelStorage.DESTROY)
            .thenComparing(dying -> dying.storage() == null)
            .thenComparing(dying -> !dying.force())
            .thenComparing(ModelDying::notBefore, Comparator.nullsFirst(Comparator.naturalOrder()));

    private EventVersionTieBreaker() {}

    /** Returns whether the first event wins. If neither is preferred, this is false in both directions. */
    public static boolean outranks(Event one, Event other) {
        return switch (one) {
            case ModelDying dying when other instanceof ModelDying rival -> BY_SAFETY.compare(dying, rival) > 0;
            case ModelStateChanged changed
            when other instanceof ModelStateChanged rival -> changed.state().compareTo(rival.state()) > 0;
            case ApplicationRemoved removed
            when other instanceof ApplicationRemoved rival ->
                removed.storage() != ApplicationStorage.DESTROY && rival.storage() == ApplicationStorage.DESTROY;
            case MigrationPhaseChanged changed
            when other instanceof MigrationPhaseChanged rival ->
                destination(changed).compareTo(destination(rival)) > 0;
            default -> false;
        };
    }

    /** An agent that has read a success cannot be called back, so all readers must follow the same one. */
    private static String destination(MigrationPhaseChanged event) {
        return event.phase().succeeded() ? event.migrationId() + " " + Json.write(requireNonNull(event.target())) : "";
    }
}
