package dev.steward.events.version;

import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDefinitions;
import dev.steward.events.internal.PeerState;
import org.jspecify.annotations.Nullable;

/** Settles which of two messages stands, whatever order they came in. */
public final class VersionRules {
    private VersionRules() {}

    /**
     * Returns the event with the higher version, of two of one type. Of two with the same version the first stands,
     * unless the order of their arrival could then cost data or part a model's agents.
     *
     * @throws InvalidEventException if the one that arrived has the same version and different data, and does not stand
     */
    public static <E extends Event> E highest(@Nullable E stored, E arrived) {
        if (stored == null || arrived.version() > stored.version()) {
            return arrived;
        }
        if (arrived.version() == stored.version() && !arrived.equals(stored)) {
            if (VersionTieBreak.outranks(arrived, stored)) {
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
    public static ModelDefinitions definitions(ModelDefinitions stored, ModelCreated arrived) {
        stored.variantOf(arrived).ifPresent(variant -> highest(variant.latest(), arrived));
        return stored.with(arrived);
    }

    /** Throws {@link InvalidEventException} if the event contradicts a fixed field of the one that stands. */
    public static void requireFixedFields(ModelCreated standing, ModelCreated arrived) {
        standing.fixedFieldUnlike(arrived).ifPresent(field -> {
            throw new InvalidEventException("data." + field + ": version " + standing.version() + " gave this model "
                    + (field.equals("name") ? "the name " + standing.name() : "isSystem: " + standing.isSystem())
                    + ", and that is fixed");
        });
    }

    /** The later of two things that another service has said about a model. */
    public static <S extends PeerState> S latest(@Nullable S stored, S arrived) {
        return stored == null || arrived.sequence() > stored.sequence() ? arrived : stored;
    }

    /** The event's version, or 0 for none. */
    public static long version(@Nullable Event event) {
        return event == null ? 0 : event.version();
    }
}
