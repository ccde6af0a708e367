package dev.steward.events.version;

import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import org.jspecify.annotations.Nullable;

/** Decides between a model's {@code dying} and {@code restored} events, which share a lane. */
public final class DestroyEventPrecedence {
    private DestroyEventPrecedence() {}

    /**
     * Returns the request to destroy the model, or null if there is none or it has been withdrawn. On equal versions,
     * {@code restored} wins. A destroy that has been accepted stands whatever this returns.
     */
    public static @Nullable ModelDying requested(@Nullable ModelDying dying, @Nullable ModelRestored restored) {
        return dying != null && dying.version() > EventVersionPrecedence.version(restored) ? dying : null;
    }
}
