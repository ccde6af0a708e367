package dev.steward.events.input;

import dev.steward.events.Message;
import dev.steward.events.Versions;

/** An input. Events may be repeated and may arrive in any order. */
public sealed interface Event extends Message
        permits ModelEvent, ApplicationEvent, MigrationPhaseChanged, ExternalControllerEvent {
    /** From 1 to {@link Versions#highestAt}. Within a lane of one subject, the highest wins. */
    long version();
}
