package dev.steward.events.input;

import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;

/** An event on the applications topic. */
public sealed interface ApplicationEvent extends Event
        permits ApplicationDesired, ApplicationScaled, ApplicationRemoved, UnitDead {
    ModelUuid modelUuid();

    ApplicationName name();

    @Override
    default String key() {
        return modelUuid() + "/" + name();
    }
}
