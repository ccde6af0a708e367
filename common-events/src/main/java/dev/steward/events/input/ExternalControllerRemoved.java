package dev.steward.events.input;

import dev.steward.events.check.Require;
import dev.steward.events.value.ControllerUuid;

/**
 * Stop watching a controller.
 *
 * @param version The highest version in the controller lane wins.
 */
public record ExternalControllerRemoved(ControllerUuid controllerUuid, long version)
        implements ExternalControllerEvent {
    public ExternalControllerRemoved {
        Require.uuidAndVersion("controllerUuid", controllerUuid, version);
    }
}
