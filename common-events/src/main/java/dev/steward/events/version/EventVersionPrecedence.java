package dev.steward.events.version;

import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.InterServiceMessage;
import org.jspecify.annotations.Nullable;

/** Decides which of a stored message and a newly arrived one wins, so that the order of arrival does not matter. */
public final class EventVersionPrecedence {
    private EventVersionPrecedence() {}

    /**
     * Returns the event with the higher version. On equal versions the stored one wins, unless {@link EventVersionTieBreaker}
     * ranks the other higher.
     *
     * @throws InvalidEventException if the new event has the same version and different data, and loses
     */
    public static <E extends Event> E highest(@Nullable E stored, E arrived) {
        if (stored == null || arrived.version() > stored.version()) {
            return arrived;
        }
        if (arrived.version() == stored.version() && !arrived.equals(stored)) {
            if (EventVersionTieBreaker.outranks(arrived, stored)) {
                return arrived;
            }
            throw new InvalidEventException("data.version: version " + arrived.version() + " of "
                    + MessageType.of(arrived).type() + " was already received with different data; raise the version");
        }
        return stored;
    }

    /**
     * Adds an event to a model's definitions, whether or not it agrees with the others on the fixed fields.
     *
     * @throws InvalidEventException as {@link #highest} does, for an event that agrees on them
     */
    public static ModelCreatedVariants addDefinition(ModelCreatedVariants stored, ModelCreated arrived) {
        stored.variantOf(arrived).ifPresent(variant -> highest(variant.latest(), arrived));
        return stored.with(arrived);
    }

    /**
     * Throws {@link InvalidEventException} if the event has another {@code name}, {@code cluster} or {@code isSystem} than the one in
     * effect.
     */
    public static void requireFixedFields(ModelCreated standing, ModelCreated arrived) {
        standing.conflictingFixedField(arrived).ifPresent(field -> {
            throw new InvalidEventException("data." + field + ": version " + standing.version() + " gave this model "
                    + switch (field) {
                        case "name" -> "the name " + standing.name();
                        case "cluster" -> "the cluster " + standing.clusterOrDefault();
                        default -> "isSystem: " + standing.isSystem();
                    }
                    + ", and that is fixed");
        });
    }

    /** Returns the newer of two states that another service has published for a model. */
    public static <S extends InterServiceMessage> S latest(@Nullable S stored, S arrived) {
        return stored == null || arrived.sequence() > stored.sequence() ? arrived : stored;
    }

    /** Returns the event's version, or 0 if there is no event. */
    public static long version(@Nullable Event event) {
        return event == null ? 0 : event.version();
    }
}
