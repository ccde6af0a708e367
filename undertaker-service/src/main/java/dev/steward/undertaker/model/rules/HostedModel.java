package dev.steward.undertaker.model.rules;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.util.Optional;

/** A model that a system model has to wait for. */
public record HostedModel(ModelUuid uuid, ModelName name) {
    /** Returns a model of the system model's controller, unless it is unknown, removed, released or a system model. */
    public static Optional<HostedModel> of(ModelUuid uuid, LatestModelEvents events, ModelLifecycleState state) {
        ModelCreated created = events.created();
        return created == null
                        || created.isSystem()
                        || events.released() != null
                        || state.stage() == ModelLifecycleState.Stage.REMOVED
                ? Optional.empty()
                : Optional.of(new HostedModel(uuid, created.name()));
    }
}
