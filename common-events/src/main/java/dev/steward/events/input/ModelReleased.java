package dev.steward.events.input;

import dev.steward.events.check.Require;
import dev.steward.events.value.ModelUuid;

/**
 * Someone else manages the model now: forget it, and leave the cluster as it is.
 *
 * @param version The highest version in the model's released lane wins.
 */
public record ModelReleased(ModelUuid modelUuid, long version) implements ModelEvent {
    public ModelReleased {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
    }
}
