package dev.steward.events.input;

import dev.steward.events.check.Require;
import dev.steward.events.value.ControllerUuid;

/**
 * Stop watching a controller.
 *
 * @param version Compared in the controller lane.
 */
public record ExternalControllerRemoved(ControllerUuid controllerUuid, long version)
        implements ExternalControllerEvent {
    public ExternalControllerRemoved {
        Require.subject("controllerUuid", controllerUuid, version);
    }
}
