package dev.steward.client.request;

import static java.util.Objects.requireNonNullElse;

import dev.steward.client.ChangeRequestRefusedException;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationStorage;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the request to remove an application, and refuses a storage choice that comes too late. */
record RemoveApplicationRequestFactory(ApplicationProjection application, Instant now) {
    ChangeRequest change(@Nullable ApplicationStorage storage) {
        ModelProjection model = application.model();
        if (storage == ApplicationStorage.DESTROY && model.hasEnded()) {
            throw new ChangeRequestRefusedException("The " + model.label()
                    + " has been removed or released, so Steward can no longer erase the data of " + application.name()
                    + ".\n" + LeftoverVolumeAdvice.eraseInstructions(model));
        }
        NameLookup.requireChangeable(model);
        if (application.lastRequest().orElse(null) instanceof ApplicationRemoved before) {
            WaitCondition condition = WaitCondition.applicationRemoved(application, before);
            boolean erased =
                    before.storage() == ApplicationStorage.DESTROY && condition.state() == WaitCondition.State.REACHED;
            boolean claimsRemain = application
                    .status()
                    .map(ApplicationStatus::retainedVolumes)
                    .filter(claims -> !claims.isEmpty())
                    .isPresent();
            if (storage == ApplicationStorage.KEEP && erased && !claimsRemain) {
                throw new ChangeRequestRefusedException(
                        "The " + application.label()
                                + " has already been removed with --storage destroy, so its data can no longer be kept. It needs a backup.");
            }
            if (storage == null && before.storage() == ApplicationStorage.DESTROY && !erased) {
                return new ChangeRequest(
                        application.label(),
                        "unchanged; its volumes are being erased, and --storage keep saves those that are left",
                        List.of(),
                        List.of(condition));
            }
            if (storage == null || (storage == before.storage() && !(erased && claimsRemain))) {
                return ChangeRequest.unchanged(application.label(), condition);
            }
        }
        var request = new ApplicationRemoved(
                model.uuid(),
                application.name(),
                application.nextVersion(now),
                requireNonNullElse(storage, ApplicationStorage.KEEP));
        return ChangeRequest.of(
                application.label(), "removal requested", WaitCondition.applicationRemoved(application, request));
    }
}
