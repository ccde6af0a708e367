package dev.steward.events.input;

import dev.steward.events.check.Require;
import dev.steward.events.value.ModelUuid;

/**
 * Withdraw a destroy that has not been accepted, because the model is retired or the destroy is blocked.
 *
 * @param version The highest version in the model's dying lane wins. On equal versions, this event wins.
 */
public record ModelRestored(ModelUuid modelUuid, long version) implements ModelEvent {
    public ModelRestored {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
    }
}
