package dev.steward.undertaker.model.rules;

import dev.steward.events.internal.ModelDestroyState;
import dev.steward.undertaker.model.rules.ModelLifecycleState.Stage;
import org.jspecify.annotations.Nullable;

/**
 * The undertaker's acceptance of a destroy, as it has read it back from Kafka. It outlives the database, and no later
 * message takes it back, because a restored database may send an old message again.
 *
 * @param destroying whether the provisioner was told to take the applications down
 * @param retiredVersion the version of the {@code dying} event that was accepted, if that had retired the model
 */
public record PublishedAcceptance(
        boolean destroying, @Nullable Long retiredVersion) {
    static @Nullable PublishedAcceptance merge(@Nullable PublishedAcceptance known, ModelDestroyState message) {
        if (!message.accepted()) {
            return known;
        }
        return known == null
                ? new PublishedAcceptance(message.destroying(), message.retiredVersion())
                : new PublishedAcceptance(known.destroying || message.destroying(), known.retiredVersion);
    }

    /** Returns the stage that the destroy has reached at least. */
    Stage stage() {
        return destroying ? Stage.DESTROYING : Stage.HOSTING;
    }
}
