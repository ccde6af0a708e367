package dev.steward.client.request;

import dev.steward.client.ChangeRequestRefusedException;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the request to destroy a model, and refuses a storage choice that comes too late. */
record DestroyModelRequestFactory(ModelProjection model, Instant now) {
    /** Returns the request. A null argument keeps the earlier choice, and a {@code timeout} forces the destroy. */
    ChangeRequest change(@Nullable ModelStorage storage, @Nullable Duration timeout) {
        ModelDying before = model.latest(ModelDying.class).orElse(null);
        Optional<ModelStatus> finalReport = finalReport();
        if (finalReport.isPresent() && storage != null) {
            refuseIfTooLate(storage, before == null ? null : before.storage(), finalReport.get());
        }
        if (before != null && (finalReport.isPresent() || before.equals(dying(before.version(), storage, timeout)))) {
            return ChangeRequest.unchanged(
                    model.label(), WaitCondition.modelDestroyed(model, before, storage == ModelStorage.DESTROY));
        }
        ModelDying dying = dying(model.nextVersion(now), storage, timeout);
        boolean erasesAfterAll =
                before != null && before.storage() == ModelStorage.RELEASE && storage == ModelStorage.DESTROY;
        return ChangeRequest.of(
                model.label(),
                erasesAfterAll
                        ? "destroy requested; the volumes that have already been kept stay"
                        : "destroy requested",
                WaitCondition.modelDestroyed(model, dying, erasesAfterAll));
    }

    /**
     * Returns the last report once nothing more will be deleted. The sweep after a forced destroy still accepts a
     * storage choice.
     */
    private Optional<ModelStatus> finalReport() {
        return model.status()
                .filter(report -> report.status() == ModelStatus.Status.DEAD
                        || (report.status() == ModelStatus.Status.REMOVED
                                && (report.reason() == null || Reason.NOT_EMPTY.matches(report.reason()))));
    }

    private ModelDying dying(long version, @Nullable ModelStorage storage, @Nullable Duration timeout) {
        return model.latest(ModelDying.class)
                .map(before -> new ModelDying(
                        model.uuid(),
                        version,
                        timeout != null || before.force(),
                        timeout == null ? before.timeout() : timeout,
                        storage == null ? before.storage() : storage,
                        before.resourcesVersion()))
                .orElseGet(() -> new ModelDying(model.uuid(), version, timeout != null, timeout, storage, null));
    }

    private void refuseIfTooLate(ModelStorage wanted, @Nullable ModelStorage chosen, ModelStatus finalReport) {
        boolean dead = finalReport.status() == ModelStatus.Status.DEAD;
        boolean keepsData = dead
                || chosen == ModelStorage.RELEASE
                || !LeftoverVolumeAdvice.namesIn(finalReport).isEmpty();
        if (wanted == ModelStorage.DESTROY && keepsData) {
            throw new ChangeRequestRefusedException(
                    "The " + model.label() + " has already been destroyed, and Steward can no longer erase its data.\n"
                            + LeftoverVolumeAdvice.eraseInstructions(model));
        }
        if (wanted == ModelStorage.RELEASE && chosen == ModelStorage.DESTROY && !dead) {
            throw new ChangeRequestRefusedException("The " + model.label()
                    + " has already been destroyed with --storage destroy, so its data can no longer be kept. `steward why "
                    + model.key() + "` lists any volume that was not erased. The rest needs a backup.");
        }
    }
}
