package dev.steward.cli.view;

import dev.steward.client.readmodel.ModelHold;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.report.ModelStatus;
import java.time.Instant;
import java.util.Optional;

/** Says how to end a model's pause, suspension or retirement, and how to withdraw or put off its destroy. */
public final class ModelLifecycleAdvice {
    private ModelLifecycleAdvice() {}

    /** Returns a sentence if the model is paused, suspended or retired. */
    public static Optional<String> onHold(ModelProjection model, Instant now) {
        return ModelHold.of(model)
                .map(hold -> "The " + model.label() + " is " + hold.word()
                        + model.destroy()
                                .retiredUntil()
                                .map(until -> " until " + RelativeTime.of(until, now) + ". Until it is destroyed, "
                                        + hold.endingCommand(model) + " brings it back.")
                                .orElseGet(() ->
                                        ". Changes are stored, and follow after " + hold.endingCommand(model) + "."));
    }

    /** Returns a sentence if the model has a destroy that can still be withdrawn. */
    static Optional<String> onDestroy(ModelProjection model) {
        String name = model.commandName();
        if (model.destroy().retiredUntil().isPresent()) {
            return Optional.of(
                    "To destroy it as soon as the operator allows: `steward destroy " + name + " --after 0`.");
        }
        return model.status()
                .filter(report -> report.status() == ModelStatus.Status.BLOCKED
                        && model.isDying()
                        && !model.destroy().isAccepted())
                .map(_ -> "To withdraw the destroy: `steward restore " + name
                        + "`. To stop the model now and destroy it later: `steward destroy " + name
                        + " --after 30d`.");
    }
}
