package dev.steward.client.readmodel;

import dev.steward.events.value.JsonEnum;
import java.util.Optional;

/** Says why Steward stores a model's changes instead of applying them. */
public enum ModelHold implements JsonEnum {
    PAUSED,
    SUSPENDED,
    RETIRED;

    /** Returns the hold that the model is in or has been asked to enter. A destroy outranks a pause and a suspension. */
    public static Optional<ModelHold> of(ModelProjection model) {
        if (model.destroy().retiredUntil().isPresent()) {
            return Optional.of(RETIRED);
        }
        if (model.hasEnded() || model.destroy().isAccepted()) {
            return Optional.empty();
        }
        return switch (model.runState()) {
            case RUNNING -> Optional.empty();
            case PAUSED -> Optional.of(PAUSED);
            case SUSPENDED -> Optional.of(SUSPENDED);
        };
    }

    /** Returns the command that ends the hold, between backticks. */
    public String endingCommand(ModelProjection model) {
        return "`steward " + (this == RETIRED ? "restore " : "resume ") + model.commandName() + "`";
    }
}
