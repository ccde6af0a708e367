package dev.steward.client.request;

import dev.steward.client.ChangeRequestRefusedException;
import dev.steward.client.readmodel.ModelDestroyProgress;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelStorage;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the request to destroy or retire a model, and refuses a storage choice or a delay that comes too late. */
record DestroyModelRequestFactory(ModelProjection model, Instant now) {
    /**
     * Returns the request. A null argument keeps the choice of a destroy that stands, and a {@code timeout} forces the
     * destroy. The choices of a destroy that was withdrawn do not come back.
     */
    ChangeRequest change(@Nullable ModelStorage storage, @Nullable Duration timeout, @Nullable Duration delay) {
        ModelDestroyProgress destroy = model.destroy();
        if (delay != null && delay.isPositive() && destroy.isAccepted()) {
            throw new ChangeRequestRefusedException("It is too late to retire the " + model.label()
                    + ": Steward has accepted its destroy, and that is final.");
        }
        ModelDying before = destroy.request().orElse(null);
        Optional<ModelStatus> finalReport = finalReport();
        if (finalReport.isPresent() && storage != null) {
            refuseIfTooLate(storage, before == null ? null : before.storage(), finalReport.get());
        }
        if (before != null
                && (finalReport.isPresent() || before.equals(dying(before.version(), storage, timeout, delay)))) {
            Event last = destroy.lastEvent().orElse(before);
            return notingRetirement(
                    ChangeRequest.unchanged(
                            model.label(), WaitCondition.modelDestroyed(model, last, storage == ModelStorage.DESTROY)),
                    destroy.retiredUntil());
        }
        ModelDying dying = dying(model.nextVersion(now), storage, timeout, delay);
        boolean erasesAfterAll = before != null
                && before.storage() == ModelStorage.RELEASE
                && storage == ModelStorage.DESTROY
                && destroy.retiredUntil().isEmpty();
        return notingRetirement(
                ChangeRequest.of(
                        model.label(),
                        erasesAfterAll
                                ? "destroy requested; the volumes that have already been kept stay"
                                : "destroy requested",
                        delay != null && delay.isPositive()
                                ? WaitCondition.modelRetired(model, dying)
                                : WaitCondition.modelDestroyed(model, dying, erasesAfterAll)),
                delay == null ? destroy.retiredUntil() : Optional.ofNullable(dying.notBefore()));
    }

    private ChangeRequest notingRetirement(ChangeRequest change, Optional<Instant> until) {
        return until.filter(now::isBefore)
                .map(time -> change.noting("it is retired until " + time.truncatedTo(ChronoUnit.SECONDS)))
                .orElse(change);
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

    private ModelDying dying(
            long version, @Nullable ModelStorage storage, @Nullable Duration timeout, @Nullable Duration delay) {
        // If Kafka has lost the event, the report still has the time of a retirement.
        Instant reported = model.destroy().retiredUntil().orElse(null);
        ModelDying before = model.destroy()
                .request()
                .orElseGet(() -> new ModelDying(model.uuid(), version, false, null, null, null, reported));
        return new ModelDying(
                model.uuid(),
                version,
                timeout != null || before.force(),
                timeout == null ? before.timeout() : timeout,
                storage == null ? before.storage() : storage,
                before.resourcesVersion(),
                delay == null ? before.notBefore() : endOf(delay, before.notBefore()));
    }

    /**
     * Returns a whole second. Without a delay, a retired model gets a time that has passed, so that it stays suspended if
     * its destroy is blocked.
     */
    private @Nullable Instant endOf(Duration delay, @Nullable Instant retiredUntil) {
        if (delay.isPositive()) {
            return now.plus(delay).plusNanos(999_999_999).truncatedTo(ChronoUnit.SECONDS);
        }
        return retiredUntil == null || retiredUntil.isBefore(now) ? retiredUntil : now.truncatedTo(ChronoUnit.SECONDS);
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
