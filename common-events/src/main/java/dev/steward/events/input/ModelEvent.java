package dev.steward.events.input;

import dev.steward.events.value.ModelUuid;

/** An event on the models topic. */
public sealed interface ModelEvent extends Event
        permits ModelCreated, ModelStateChanged, ModelDying, ModelRestored, ModelResourcesChanged, ModelReleased {
    ModelUuid modelUuid();

    @Override
    default String key() {
        return modelUuid().value();
    }
}
