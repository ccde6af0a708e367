package dev.steward.events.internal;

import dev.steward.events.StateMessage;
import dev.steward.events.value.ModelUuid;

/** The whole state of one model that one service publishes for the other services. */
public sealed interface InterServiceMessage extends StateMessage
        permits ModelDestroyState, ModelMigrationLock, ModelWorkloads {
    ModelUuid modelUuid();

    @Override
    default String key() {
        return modelUuid().value();
    }

    @Override
    InterServiceMessage withSequence(long sequence);
}
