package dev.steward.undertaker.model;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.util.Optional;

/** A model that a system model has to wait for. */
public record Hosted(ModelUuid uuid, ModelName name) {
    /** Nothing unless this model, which has the system model's controller, still counts. */
    public static Optional<Hosted> of(ModelUuid uuid, Model model, Progress progress) {
        ModelCreated created = model.created();
        return created == null
                        || created.isSystem()
                        || model.released() != null
                        || progress.stage() == Progress.Stage.REMOVED
                ? Optional.empty()
                : Optional.of(new Hosted(uuid, created.name()));
    }
}
