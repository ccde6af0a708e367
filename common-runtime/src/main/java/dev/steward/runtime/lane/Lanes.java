package dev.steward.runtime.lane;

import dev.steward.events.InvalidEventException;
import dev.steward.events.MessageType;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.PeerState;
import org.jspecify.annotations.Nullable;

/** Settles which of two messages stands, whatever order they came in. */
public final class Lanes {
    private Lanes() {}

    /**
     * The event with the higher version, of two of one type.
     *
     * @throws InvalidEventException if they have the same version and different data
     */
    public static <E extends Event> E highest(@Nullable E stored, E arrived) {
        if (stored == null || arrived.version() > stored.version()) {
            return arrived;
        }
        if (arrived.version() == stored.version() && !arrived.equals(stored)) {
            throw new InvalidEventException("data.version: version " + arrived.version() + " of "
                    + MessageType.of(arrived).type() + " was already received with different data; raise the version");
        }
        return stored;
    }

    /**
     * As {@link #highest}, for a model's definition.
     *
     * @throws InvalidEventException also if it changes what is fixed
     */
    public static ModelCreated definition(@Nullable ModelCreated stored, ModelCreated arrived) {
        if (stored != null && !stored.name().equals(arrived.name())) {
            throw new InvalidEventException(
                    "data.name: this model is named " + stored.name() + ", and a model's name is fixed");
        }
        if (stored != null && stored.isSystem() != arrived.isSystem()) {
            throw new InvalidEventException(
                    "data.isSystem: it is " + stored.isSystem() + " for this model, and is fixed");
        }
        return highest(stored, arrived);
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
