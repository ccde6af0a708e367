package dev.steward.events.input;

import dev.steward.events.check.Require;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;

/**
 * Pause or suspend a model, or let it run again. Changes that arrive meanwhile are stored, and applied afterwards.
 *
 * @param version The highest version in the model's state lane wins.
 * @param state While the model is {@code paused}, Steward repairs nothing. While it is {@code suspended}, none of
 *     Steward's pods runs.
 */
public record ModelStateChanged(ModelUuid modelUuid, long version, ModelRunState state) implements ModelEvent {
    public ModelStateChanged {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        Require.present("state", state);
    }
}
