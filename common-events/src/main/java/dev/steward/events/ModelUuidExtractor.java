package dev.steward.events;

import dev.steward.events.input.ApplicationEvent;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelEvent;
import dev.steward.events.internal.InterServiceMessage;
import dev.steward.events.value.ModelUuid;

/** Finds the model that a message is about. */
public final class ModelUuidExtractor {
    private ModelUuidExtractor() {}

    /** Throws {@link IllegalArgumentException} for a message that is about no model. */
    public static ModelUuid of(Message message) {
        return switch (message) {
            case ModelEvent event -> event.modelUuid();
            case ApplicationEvent event -> event.modelUuid();
            case MigrationPhaseChanged event -> event.modelUuid();
            case InterServiceMessage state -> state.modelUuid();
            default ->
                throw new IllegalArgumentException(MessageType.of(message).type() + " is not about a model");
        };
    }
}
