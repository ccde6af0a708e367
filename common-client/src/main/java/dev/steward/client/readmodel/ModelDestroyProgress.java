package dev.steward.client.readmodel;

import dev.steward.client.ChangeRequestRefusedException;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.version.DestroyEventPrecedence;
import java.time.Instant;
import java.util.Optional;

/** Tells from a model's events and its report whether it is being destroyed, and whether that can still be undone. */
public record ModelDestroyProgress(ModelProjection model) {
    /** Returns the {@code dying} event that stands. A {@code restored} event withdraws it, unless that came too late. */
    public Optional<ModelDying> request() {
        return isAccepted() ? model.latest(ModelDying.class) : notWithdrawn();
    }

    /** Returns the {@code dying} or {@code restored} event that has won their shared lane. */
    public Optional<Event> lastEvent() {
        return notWithdrawn().map(Event.class::cast).or(() -> model.latest(ModelRestored.class));
    }

    boolean isRequested() {
        return isAccepted()
                || notWithdrawn().isPresent()
                || currentReport()
                        .filter(ModelDestroyProgress::showsWaitingDestroy)
                        .isPresent();
    }

    /** Returns whether the report shows that Steward has accepted the destroy, which is final. */
    public boolean isAccepted() {
        return model.status()
                .filter(report -> switch (report.status()) {
                    case DESTROYING, DEAD, REMOVED -> true;
                    default ->
                        report.warnings().stream()
                                .anyMatch(warning -> Reason.RESTORE_TOO_LATE.matches(warning.reason())
                                        || Reason.DESTROY_ACCEPTED.matches(warning.reason()));
                })
                .isPresent();
    }

    /** Throws {@link ChangeRequestRefusedException} if it is too late for a restore. */
    public void refuseRestoreIfAccepted() {
        if (isAccepted()) {
            throw new ChangeRequestRefusedException("It is too late to restore the " + model.label()
                    + ": Steward has accepted its destroy, and that is final. See `steward why " + model.commandName()
                    + "`.");
        }
    }

    /** Returns when a retired model will be destroyed. The report may give a later time than the event asked for. */
    public Optional<Instant> retiredUntil() {
        return isAccepted() || model.hasEnded()
                ? Optional.empty()
                : currentReport()
                        .map(ModelStatus::deadline)
                        .or(() -> notWithdrawn().map(ModelDying::notBefore));
    }

    private Optional<ModelDying> notWithdrawn() {
        return Optional.ofNullable(DestroyEventPrecedence.requested(
                model.latest(ModelDying.class).orElse(null),
                model.latest(ModelRestored.class).orElse(null)));
    }

    private Optional<ModelStatus> currentReport() {
        return model.status().filter(_ -> lastEvent().stream().allMatch(model::hasReportOn));
    }

    /** The report decides for a reader that does not have the events. */
    private static boolean showsWaitingDestroy(ModelStatus report) {
        return report.deadline() != null || Reason.STORAGE_CHOICE_NEEDED.matches(report.reason());
    }
}
