package dev.steward.events.internal;

import dev.steward.events.StateMessage;
import dev.steward.events.value.ModelUuid;

/** The whole state of one model that one service publishes for the other services. */
public sealed interface PeerState extends StateMessage permits ModelDestroyState, ModelLock, ModelWorkloads {
    ModelUuid modelUuid();

    @Override
    default String key() {
        return modelUuid().value();
    }

    @Override
    PeerState withSequence(long sequence);
}
