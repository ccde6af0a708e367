package dev.steward.events.input;

import dev.steward.events.EventLimits;
import dev.steward.events.check.Require;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;

/**
 * Change the number of an application's units, and nothing else.
 *
 * @param version The highest version in the application lane wins.
 * @param scale The number of units.
 */
public record ApplicationScaled(ModelUuid modelUuid, ApplicationName name, long version, int scale)
        implements ApplicationEvent {
    public ApplicationScaled {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        Require.present("name", name);
        Require.range("scale", scale, 0, EventLimits.SCALE);
    }
}
