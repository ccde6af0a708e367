package dev.steward.events.internal;

import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import org.jspecify.annotations.Nullable;

/**
 * The undertaker's message to the other services. It says whether a model is being destroyed.
 *
 * @param destroying The undertaker has accepted the destroy, so the provisioner must remove the applications.
 * @param storage The accepted choice for the volumes.
 * @param obeyedEpoch The lock epoch that the undertaker has obeyed.
 */
public record ModelDestroyState(
        long sequence,
        ModelUuid modelUuid,
        boolean destroying,
        @Nullable ModelStorage storage,
        long obeyedEpoch) implements InterServiceMessage {

    @Override
    public ModelDestroyState withSequence(long sequence) {
        return new ModelDestroyState(sequence, modelUuid, destroying, storage, obeyedEpoch);
    }
}
