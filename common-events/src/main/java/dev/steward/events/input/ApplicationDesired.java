package dev.steward.events.input;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.steward.events.Limits;
import dev.steward.events.check.Require;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import org.jspecify.annotations.Nullable;

/**
 * Deploy an application, or change it. The event holds the whole specification.
 *
 * @param version Compared in the application lane.
 * @param scale The number of units. Absent keeps the current number, at first 1.
 * @param specification In JSON its fields stand beside the others.
 */
public record ApplicationDesired(
        ModelUuid modelUuid,
        ApplicationName name,
        long version,
        @Nullable Integer scale,
        @JsonUnwrapped Specification specification)
        implements ApplicationEvent {
    public ApplicationDesired {
        Require.subject("modelUuid", modelUuid, version);
        Require.present("name", name);
        Require.present("specification", specification);
        if (scale != null) {
            Require.range("scale", scale, 0, Limits.SCALE);
        }
    }
}
