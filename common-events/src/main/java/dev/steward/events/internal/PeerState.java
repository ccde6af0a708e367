package dev.steward.events.internal;

import dev.steward.events.StateMessage;
import dev.steward.events.value.ModelUuid;

/** All that one service has to tell the others about one model. */
public sealed interface PeerState extends StateMessage permits ModelLife, ModelLock, ModelWorkloads {
    ModelUuid modelUuid();

    @Override
    default String key() {
        return modelUuid().value();
    }

    @Override
    PeerState withSequence(long sequence);
}
