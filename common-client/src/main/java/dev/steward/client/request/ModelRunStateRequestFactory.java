package dev.steward.client.request;

import dev.steward.client.readmodel.ModelDestroyProgress;
import dev.steward.client.readmodel.ModelHold;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.value.ModelRunState;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Builds the requests that pause, suspend, resume and restore a model. */
record ModelRunStateRequestFactory(ModelProjection model, Instant now) {
    ChangeRequest changeState(ModelRunState state) {
        if (state == ModelRunState.RUNNING && ModelHold.of(model).orElse(null) == ModelHold.RETIRED) {
            NameLookup.requireNoDestroy(model);
        }
        NameLookup.requireChangeable(model);
        if (state == model.runState()) {
            return unchanged(model.latest(ModelStateChanged.class))
                    .noting(
                            state == ModelRunState.RUNNING
                                    ? "it is neither paused nor suspended"
                                    : "that was asked for before");
        }
        String action = switch (state) {
            case RUNNING -> "resume requested";
            case PAUSED -> "pause requested";
            case SUSPENDED -> "suspension requested";
        };
        ChangeRequest change = request(action, new ModelStateChanged(model.uuid(), model.nextVersion(now), state));
        return model.destroy().retiredUntil().isPresent() ? change.notingHoldOf(model) : change;
    }

    ChangeRequest restore() {
        ModelDestroyProgress destroy = model.destroy();
        destroy.refuseRestoreIfAccepted();
        ChangeRequest change = model.isDying()
                ? request("restore requested", new ModelRestored(model.uuid(), model.nextVersion(now)))
                : unchanged(destroy.lastEvent()).noting("it has no destroy to withdraw");
        return model.runState() == ModelRunState.RUNNING
                ? change
                : change.noting(
                        "it stays " + model.runState().word() + " until `steward resume " + model.commandName() + "`");
    }

    private ChangeRequest request(String action, Event event) {
        return ChangeRequest.of(model.label(), action, WaitCondition.modelInRunState(model, event));
    }

    /** Waits for the earlier request or, if there was none, for the model's definition. */
    private ChangeRequest unchanged(Optional<? extends Event> earlier) {
        List<WaitCondition> conditions = earlier
                .map(Event.class::cast)
                .or(() -> model.latest(ModelCreated.class))
                .map(event -> WaitCondition.modelInRunState(model, event))
                .stream()
                .toList();
        return new ChangeRequest(model.label(), "unchanged", List.of(), conditions);
    }
}
