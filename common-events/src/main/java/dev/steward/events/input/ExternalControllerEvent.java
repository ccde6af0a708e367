package dev.steward.events.input;

import dev.steward.events.value.ControllerUuid;

/** An event on the external controllers topic. */
public sealed interface ExternalControllerEvent extends Event
        permits ExternalControllerAdded, ExternalControllerRemoved {
    ControllerUuid controllerUuid();

    @Override
    default String key() {
        return controllerUuid().value();
    }
}
