package dev.steward.events.input;

import dev.steward.events.Message;
import dev.steward.events.Versions;

/** An event that a sender writes to an input topic. Events may be repeated and may arrive in any order. */
public sealed interface Event extends Message
        permits ModelEvent, ApplicationEvent, MigrationPhaseChanged, ExternalControllerEvent {
    /** Returns a number from 1 to {@link Versions#highestAt}. Within one lane of one subject, the highest wins. */
    long version();
}
