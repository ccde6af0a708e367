package dev.steward.client.request;

import dev.steward.client.ChangeRequestSupersededException;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.events.Versions;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;
import java.util.Optional;
import java.util.function.Function;

/** Decides from the reports whether an event has taken effect. */
public record WaitCondition(
        EventAndReportProjection subject,
        Class<? extends Report> type,
        Event request,
        Function<Report, WaitCondition.State> evaluator) {

    public enum State {
        PENDING,
        REACHED,
        /** The result will not change until someone acts. */
        FAILED,
        /** Another event has won over the request, wholly or in part, so no report will show it finished. */
        OVERTAKEN
    }

    /** Returns the subject's newest report if it has observed the request's version or a higher one. */
    public Optional<Report> report() {
        return subject.latest(type)
                .filter(report -> Versions.observed(report, request) >= request.version())
                .map(Report.class::cast);
    }

    public State state() {
        return report().map(report -> isOvertaken(report) ? State.OVERTAKEN : evaluator.apply(report))
                .orElse(State.PENDING);
    }

    /** Returns the exception that says which event has overtaken the request. */
    public ChangeRequestSupersededException overtaken() {
        String how = subject.overtakenBy(request)
                .map(EventFormatter::of)
                .orElseGet(() -> "overtaken by version "
                        + report().map(report -> Versions.observed(report, request))
                                .orElse(0L));
        return new ChangeRequestSupersededException("The request for the " + subject.label() + ", version "
                + request.version() + ", was " + how + ". Run the command again if you still want it.");
    }

    /**
     * Ignores a higher event that no report has observed, because it may still be parked. An event of equal version
     * counts.
     */
    private boolean isOvertaken(Report report) {
        return Versions.observed(report, request) > request.version() || subject.losesTie(request);
    }

    public static WaitCondition modelAvailable(ModelProjection model, ModelCreated request) {
        return new WaitCondition(model, ModelStatus.class, request, report -> switch (((ModelStatus) report).status()) {
            // Another definition of the model may have overruled this one.
            case AVAILABLE ->
                model.latest(ModelCreated.class)
                                .flatMap(request::conflictingFixedField)
                                .isEmpty()
                        ? State.REACHED
                        : State.FAILED;
            case WAITING -> State.PENDING;
            default -> State.FAILED;
        });
    }

    /** Returns a condition that any report meets once it has observed the request. */
    public static WaitCondition observed(ModelProjection model, Event request) {
        return new WaitCondition(model, ModelStatus.class, request, _ -> State.REACHED);
    }

    /** Waits until the model is destroyed. With {@code mustErase}, a volume that is left behind is a failure. */
    public static WaitCondition modelDestroyed(ModelProjection model, ModelDying request, boolean mustErase) {
        return new WaitCondition(model, ModelStatus.class, request, report -> switch (((ModelStatus) report).status()) {
            case REMOVED, DEAD ->
                mustErase
                                && report.reason() == null
                                && !LeftoverVolumeAdvice.namesIn((ModelStatus) report)
                                        .isEmpty()
                        ? State.FAILED
                        : State.REACHED;
            case RELEASED -> State.FAILED;
            default -> Reason.STORAGE_CHOICE_NEEDED.matches(report.reason()) ? State.FAILED : State.PENDING;
        });
    }

    /** Waits through an error, because a pod may start on its next attempt. A failed Job has no next attempt. */
    public static WaitCondition applicationActive(ApplicationProjection application, Event request) {
        return new WaitCondition(application, ApplicationStatus.class, request, report -> switch (HealthLevel.of(
                report)) {
            case GOOD -> State.REACHED;
            case GONE -> State.FAILED;
            case BUSY -> State.PENDING;
            case BAD ->
                ((ApplicationStatus) report).status() == ApplicationStatus.Status.BLOCKED
                                || Reason.JOB_FAILED.matches(report.reason())
                        ? State.FAILED
                        : State.PENDING;
        });
    }

    /**
     * Waits until the application is removed. Fails if a claim is being deleted, because someone has to save its
     * volume.
     */
    public static WaitCondition applicationRemoved(ApplicationProjection application, ApplicationRemoved request) {
        return new WaitCondition(
                application,
                ApplicationStatus.class,
                request,
                report -> ((ApplicationStatus) report).status() == ApplicationStatus.Status.REMOVED
                        ? State.REACHED
                        : HealthLevel.of(report) == HealthLevel.GONE || Reason.CLAIM_DELETING.matches(report.reason())
                                ? State.FAILED
                                : State.PENDING);
    }

    public static WaitCondition controllerStatus(
            JujuControllerProjection controller, Event request, ExternalControllerStatus.Status wanted) {
        return new WaitCondition(
                controller,
                ExternalControllerStatus.class,
                request,
                report -> ((ExternalControllerStatus) report).status() == wanted
                        ? State.REACHED
                        : HealthLevel.of(report) == HealthLevel.BUSY
                                        || Reason.CONTROLLER_UNREACHABLE.matches(report.reason())
                                ? State.PENDING
                                : State.FAILED);
    }

    public static WaitCondition phaseSucceeded(ModelProjection model, MigrationPhaseChanged event) {
        return new WaitCondition(model, MigrationStatus.class, event, report -> {
            var status = (MigrationStatus) report;
            if (!status.migrationId().equals(event.migrationId()) || status.phase() != event.phase()) {
                return State.FAILED;
            }
            return switch (status.outcome()) {
                case PENDING -> State.PENDING;
                case SUCCEEDED -> State.REACHED;
                // After SUCCESS, the other agents still have to reach the target.
                case FAILED ->
                    event.phase().succeeded() && !status.waitingFor().isEmpty() ? State.PENDING : State.FAILED;
            };
        });
    }
}
