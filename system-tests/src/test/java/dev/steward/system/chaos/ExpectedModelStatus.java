package dev.steward.system.chaos;

import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.report.ModelStatus;
import java.time.Instant;

/** Works out from a model's events how it has to end. */
final class ExpectedModelStatus {
    private ExpectedModelStatus() {}

    static ModelStatus.Status of(ModelProjection model) {
        ModelDying dying = model.latest(ModelDying.class).orElse(null);
        if (isRestoredTooLate(model)) {
            return ModelStatus.Status.REMOVED;
        }
        if (dying != null && model.latest(ModelRestored.class).isEmpty()) {
            return dying.notBefore() != null && Instant.now().isBefore(dying.notBefore())
                    ? ModelStatus.Status.RETIRED
                    : ModelStatus.Status.REMOVED;
        }
        return switch (model.runState()) {
            case RUNNING -> ModelStatus.Status.AVAILABLE;
            case PAUSED -> ModelStatus.Status.PAUSED;
            case SUSPENDED -> ModelStatus.Status.SUSPENDED;
        };
    }

    /** A restore that was sent before the model's time must win. After that, it has lost if the destroy was ever reported. */
    static boolean isRestoredTooLate(ModelProjection model) {
        Instant time = model.latest(ModelDying.class).map(ModelDying::notBefore).orElse(Instant.MIN);
        return model.latest(ModelRestored.class)
                        .filter(restored -> model.since(restored).isAfter(time))
                        .isPresent()
                && model.timeline().stream()
                        .anyMatch(moment -> moment.message() instanceof ModelStatus report
                                && (report.status() == ModelStatus.Status.DESTROYING
                                        || report.status() == ModelStatus.Status.REMOVED));
    }
}
