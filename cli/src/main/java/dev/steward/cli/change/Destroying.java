package dev.steward.cli.change;

import dev.steward.cli.Stop;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.view.StorageAdvice;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ModelStorage;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out what a destroy can still change about a model, and refuses a choice of storage that comes too late. */
record Destroying(KnownModel model, Instant now) {
    /** What is not given stays as an earlier request had it. {@code patience} is how long force waits. */
    Change change(@Nullable ModelStorage storage, @Nullable Duration patience) {
        ModelDying before = model.latest(ModelDying.class).orElse(null);
        Optional<ModelStatus> end = end();
        if (end.isPresent() && storage != null) {
            refuseIfTooLate(storage, before == null ? null : before.storage(), end.get());
        }
        if (before != null && (end.isPresent() || before.equals(dying(before.version(), storage, patience)))) {
            return Change.none(model.label(), Goal.destroyed(model, before, storage == ModelStorage.DESTROY));
        }
        ModelDying dying = dying(model.nextVersion(now), storage, patience);
        boolean erasesAfterAll =
                before != null && before.storage() == ModelStorage.RELEASE && storage == ModelStorage.DESTROY;
        return Change.of(
                model.label(),
                erasesAfterAll
                        ? "destroy requested; the volumes that have already been kept stay"
                        : "destroy requested",
                Goal.destroyed(model, dying, erasesAfterAll));
    }

    /** Returns the last report once nothing more will be deleted. The sweep after a forced destroy still takes a choice. */
    private Optional<ModelStatus> end() {
        return model.status()
                .filter(report -> report.status() == ModelStatus.Status.DEAD
                        || (report.status() == ModelStatus.Status.REMOVED
                                && (report.reason() == null || report.reason().equals("NotEmpty"))));
    }

    private ModelDying dying(long version, @Nullable ModelStorage storage, @Nullable Duration patience) {
        return model.latest(ModelDying.class)
                .map(before -> new ModelDying(
                        model.uuid(),
                        version,
                        patience != null || before.force(),
                        patience == null ? before.timeout() : patience,
                        storage == null ? before.storage() : storage,
                        before.resourcesVersion()))
                .orElseGet(() -> new ModelDying(model.uuid(), version, patience != null, patience, storage, null));
    }

    private void refuseIfTooLate(ModelStorage wanted, @Nullable ModelStorage chosen, ModelStatus end) {
        boolean dead = end.status() == ModelStatus.Status.DEAD;
        boolean keepsData = dead
                || chosen == ModelStorage.RELEASE
                || !StorageAdvice.volumesLeft(end).isEmpty();
        if (wanted == ModelStorage.DESTROY && keepsData) {
            throw Stop.refused(
                    "The " + model.label() + " has already been destroyed, and Steward can no longer erase its data.\n"
                            + StorageAdvice.erasingByHand(model));
        }
        if (wanted == ModelStorage.RELEASE && chosen == ModelStorage.DESTROY && !dead) {
            throw Stop.refused("The " + model.label()
                    + " has already been destroyed with --storage destroy, so its data can no longer be kept. `steward why "
                    + model.key() + "` lists any volume that was not erased. The rest needs a backup.");
        }
    }
}
