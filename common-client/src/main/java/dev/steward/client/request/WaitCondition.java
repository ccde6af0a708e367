package dev.steward.client.request;

import dev.steward.client.ChangeRequestSupersededException;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.EventAndReportProjection;
import dev.steward.client.readmodel.HealthLevel;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelHold;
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
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Decides from the reports whether an event has taken effect.
 *
 * @param applications those whose reports also count, if the subject is their model
 */
public record WaitCondition(
        EventAndReportProjection subject,
        Class<? extends Report> type,
        Event request,
        Function<Report, WaitCondition.State> evaluator,
        List<ApplicationProjection> applications) {

    public enum State {
        PENDING,
        REACHED,
        /** Steward has the request, and applies it once the model is no longer paused, suspended or retired. */
        STORED,
        /** The result will not change until someone acts. */
        FAILED,
        /** Another event has won over the request, wholly or in part, so no report will show it finished. */
        OVERTAKEN;

        /** Returns the state of several conditions together. */
        static State ofAll(Stream<State> states) {
            return Stream.of(OVERTAKEN, FAILED, PENDING, STORED)
                    .filter(states.toList()::contains)
                    .findFirst()
                    .orElse(REACHED);
        }
    }

    public WaitCondition(
            EventAndReportProjection subject,
            Class<? extends Report> type,
            Event request,
            Function<Report, State> evaluator) {
        this(subject, type, request, evaluator, List.of());
    }

    /** Returns the subject's newest report if it has observed the request's version or a higher one. */
    public Optional<Report> report() {
        return subject.latest(type)
                .filter(report -> Versions.observed(report, request) >= request.version())
                .map(Report.class::cast);
    }

    /** Returns the reports that show the progress, which are none until the request has been observed. */
    public Stream<Report> reports() {
        return report().stream()
                .flatMap(report -> Stream.<Report>concat(
                        Stream.of(report),
                        applications.stream().flatMap(application -> application.status().stream())));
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
        return new WaitCondition(model, ModelStatus.class, request, report -> {
            // Another definition of the model may have overruled this one.
            if (model.latest(ModelCreated.class)
                    .flatMap(request::conflictingFixedField)
                    .isPresent()) {
                return State.FAILED;
            }
            return ModelHold.of(model).isPresent()
                    ? State.STORED
                    : ModelRunStateWaitRules.modelState(model, (ModelStatus) report);
        });
    }

    /** Waits until the model is in the state that was last asked for and, if it runs, its applications have settled. */
    public static WaitCondition modelInRunState(ModelProjection model, Event request) {
        return new WaitCondition(
                model,
                ModelStatus.class,
                request,
                report -> ModelRunStateWaitRules.withApplications(model, (ModelStatus) report),
                model.applications().stream()
                        .filter(ApplicationProjection::exists)
                        .toList());
    }

    /** Returns a condition that any report meets once it has observed the request. */
    public static WaitCondition observed(ModelProjection model, Event request) {
        return new WaitCondition(model, ModelStatus.class, request, _ -> State.REACHED);
    }

    /**
     * Waits until the model is destroyed or retired. With {@code mustErase}, a volume that is left behind is a failure.
     */
    public static WaitCondition modelDestroyed(ModelProjection model, Event request, boolean mustErase) {
        return new WaitCondition(model, ModelStatus.class, request, report -> switch (((ModelStatus) report).status()) {
            case REMOVED, DEAD ->
                mustErase
                                && report.reason() == null
                                && !LeftoverVolumeAdvice.namesIn((ModelStatus) report)
                                        .isEmpty()
                        ? State.FAILED
                        : State.REACHED;
            case RETIRED -> State.REACHED;
            case RELEASED -> State.FAILED;
            case WAITING -> ModelRunStateWaitRules.whileWaiting(model, report);
            default -> Reason.STORAGE_CHOICE_NEEDED.matches(report.reason()) ? State.FAILED : State.PENDING;
        });
    }

    /** Waits until the model is retired. Fails if an earlier destroy was accepted first, so that the time is ignored. */
    static WaitCondition modelRetired(ModelProjection model, ModelDying request) {
        Function<Report, State> destroyed =
                modelDestroyed(model, request, false).evaluator();
        return new WaitCondition(
                model,
                ModelStatus.class,
                request,
                report -> model.destroy().isAccepted()
                                && Instant.now().isBefore(Objects.requireNonNull(request.notBefore()))
                        ? State.FAILED
                        : destroyed.apply(report));
    }

    /** Waits through an error, because a pod may start on its next attempt. A failed Job has no next attempt. */
    public static WaitCondition applicationActive(ApplicationProjection application, Event request) {
        return unlessHeld(application, request, report -> switch (HealthLevel.of(report)) {
            case GOOD -> State.REACHED;
            case GONE -> State.FAILED;
            case BUSY, IDLE -> Reason.CLUSTER_UNKNOWN.matches(report.reason()) ? State.FAILED : State.PENDING;
            case BAD ->
                (report.status() == ApplicationStatus.Status.BLOCKED
                                        && !Reason.NOT_SUSPENDABLE.matches(report.reason()))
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
        return unlessHeld(
                application,
                request,
                report -> report.status() == ApplicationStatus.Status.REMOVED
                        ? State.REACHED
                        : HealthLevel.of(report) == HealthLevel.GONE || Reason.CLAIM_DELETING.matches(report.reason())
                                ? State.FAILED
                                : State.PENDING);
    }

    /** While the model is paused, suspended or retired, the wait ends as soon as Steward has the request. */
    private static WaitCondition unlessHeld(
            ApplicationProjection application, Event request, Function<ApplicationStatus, State> evaluator) {
        return new WaitCondition(
                application,
                ApplicationStatus.class,
                request,
                report -> ModelHold.of(application.model()).isPresent() && HealthLevel.of(report) != HealthLevel.GONE
                        ? State.STORED
                        : evaluator.apply((ApplicationStatus) report));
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
