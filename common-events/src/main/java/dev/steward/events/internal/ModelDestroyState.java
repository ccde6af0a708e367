package dev.steward.events.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import org.jspecify.annotations.Nullable;

/**
 * The undertaker's message to the other services. It says whether a model is being destroyed.
 *
 * @param destroying The undertaker has accepted the destroy, so the provisioner must remove the applications.
 * @param storage The accepted choice for the volumes.
 * @param obeyedEpoch The lock epoch that the undertaker has obeyed.
 * @param accepted The destroy can no longer be withdrawn. This is true before {@code destroying} is while a system
 *     model waits for the models that it hosts.
 * @param retiredVersion The version of the {@code dying} event for which the provisioner must suspend the model. It is
 *     absent unless the model is retired, or was when its destroy was accepted.
 */
public record ModelDestroyState(
        long sequence,
        ModelUuid modelUuid,
        boolean destroying,
        @Nullable ModelStorage storage,
        long obeyedEpoch,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean accepted,
        @Nullable Long retiredVersion)
        implements InterServiceMessage {
    public ModelDestroyState {
        accepted = accepted || destroying;
    }

    @Override
    public ModelDestroyState withSequence(long sequence) {
        return new ModelDestroyState(sequence, modelUuid, destroying, storage, obeyedEpoch, accepted, retiredVersion);
    }
}
