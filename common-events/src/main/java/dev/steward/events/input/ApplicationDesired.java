package dev.steward.events.input;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.steward.events.EventLimits;
import dev.steward.events.check.Require;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import org.jspecify.annotations.Nullable;

/**
 * Deploy an application, or change it. The event holds the whole specification.
 *
 * @param version The highest version in the application lane wins.
 * @param scale The number of units. If it is absent, the current number stays, which is 1 at first.
 * @param specification In JSON, its fields are at the same level as the event's own.
 */
public record ApplicationDesired(
        ModelUuid modelUuid,
        ApplicationName name,
        long version,
        @Nullable Integer scale,
        @JsonUnwrapped Specification specification)
        implements ApplicationEvent {
    public ApplicationDesired {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        Require.present("name", name);
        Require.present("specification", specification);
        if (scale != null) {
            Require.range("scale", scale, 0, EventLimits.SCALE);
        }
    }
}
