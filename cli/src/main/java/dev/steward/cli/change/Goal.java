package dev.steward.cli.change;

import dev.steward.cli.Stop;
import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Standing;
import dev.steward.cli.state.Subject;
import dev.steward.cli.view.EventLine;
import dev.steward.cli.view.StorageAdvice;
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
import dev.steward.events.report.Report;
import java.util.Optional;
import java.util.function.Function;

/** A request, and the report that a command waits for after it. */
public record Goal(Subject subject, Class<? extends Report> type, Event request, Function<Report, Goal.State> judge) {

    public enum State {
        PENDING,
        REACHED,
        /** Nothing but a person's next step would change it. */
        FAILED,
        /** Another event has won over the request, wholly or in part, so no report will show it finished. */
        OVERTAKEN
    }

    /** The subject's newest report, provided that it reflects the request or a newer one. */
    public Optional<Report> report() {
        return subject.latest(type)
                .filter(report -> Versions.observed(report, request) >= request.version())
                .map(Report.class::cast);
    }

    public State state() {
        return report().map(report -> isOvertaken(report) ? State.OVERTAKEN : judge.apply(report))
                .orElse(State.PENDING);
    }

    /** Returns the end of a command whose request was overtaken. */
    public Stop overtaken() {
        String how = subject.overtaking(request)
                .map(EventLine::of)
                .orElseGet(() -> "overtaken by version "
                        + report().map(report -> Versions.observed(report, request))
                                .orElse(0L));
        return new Stop(
                Stop.FAILED,
                "The request for the " + subject.label() + ", version " + request.version() + ", was " + how
                        + ". Run the command again if you still want it.");
    }

    /** A higher event that no report reflects yet may still be parked, so it does not count. One of equal version does. */
    private boolean isOvertaken(Report report) {
        return Versions.observed(report, request) > request.version() || subject.losesTie(request);
    }

    static Goal available(KnownModel model, ModelCreated request) {
        return new Goal(model, ModelStatus.class, request, report -> switch (((ModelStatus) report).status()) {
            // Another definition of the model may have overruled this one.
            case AVAILABLE ->
                model.latest(ModelCreated.class)
                                .flatMap(request::fixedFieldUnlike)
                                .isEmpty()
                        ? State.REACHED
                        : State.FAILED;
            case WAITING -> State.PENDING;
            default -> State.FAILED;
        });
    }

    /** For a request that has nothing to wait for but to be noticed. */
    static Goal noticed(KnownModel model, Event request) {
        return new Goal(model, ModelStatus.class, request, _ -> State.REACHED);
    }

    /** With {@code mustErase}, a volume that is left behind is a failure. */
    static Goal destroyed(KnownModel model, ModelDying request, boolean mustErase) {
        return new Goal(model, ModelStatus.class, request, report -> switch (((ModelStatus) report).status()) {
            case REMOVED, DEAD ->
                mustErase
                                && report.reason() == null
                                && !StorageAdvice.volumesLeft((ModelStatus) report)
                                        .isEmpty()
                        ? State.FAILED
                        : State.REACHED;
            case RELEASED -> State.FAILED;
            default -> "StorageChoiceNeeded".equals(report.reason()) ? State.FAILED : State.PENDING;
        });
    }

    /** An error is waited out, as a pod may start at its next try. A Job that has failed has no next try. */
    static Goal active(KnownApplication application, Event request) {
        return new Goal(application, ApplicationStatus.class, request, report -> switch (Standing.of(report)) {
            case GOOD -> State.REACHED;
            case GONE -> State.FAILED;
            case BUSY -> State.PENDING;
            case BAD ->
                ((ApplicationStatus) report).status() == ApplicationStatus.Status.BLOCKED
                                || "JobFailed".equals(report.reason())
                        ? State.FAILED
                        : State.PENDING;
        });
    }

    /** A removal that would erase a deleted claim's volume waits for a person. */
    static Goal removed(KnownApplication application, ApplicationRemoved request) {
        return new Goal(
                application,
                ApplicationStatus.class,
                request,
                report -> ((ApplicationStatus) report).status() == ApplicationStatus.Status.REMOVED
                        ? State.REACHED
                        : Standing.of(report) == Standing.GONE || "ClaimDeleting".equals(report.reason())
                                ? State.FAILED
                                : State.PENDING);
    }

    static Goal controller(KnownController controller, Event request, ExternalControllerStatus.Status wanted) {
        return new Goal(
                controller,
                ExternalControllerStatus.class,
                request,
                report -> ((ExternalControllerStatus) report).status() == wanted
                        ? State.REACHED
                        : Standing.of(report) == Standing.BUSY || "ControllerUnreachable".equals(report.reason())
                                ? State.PENDING
                                : State.FAILED);
    }

    static Goal answered(KnownModel model, MigrationPhaseChanged event) {
        return new Goal(model, MigrationStatus.class, event, report -> {
            var status = (MigrationStatus) report;
            if (!status.migrationId().equals(event.migrationId()) || status.phase() != event.phase()) {
                return State.FAILED;
            }
            return switch (status.outcome()) {
                case PENDING -> State.PENDING;
                case SUCCEEDED -> State.REACHED;
                // The other agents must still get to the target.
                case FAILED ->
                    event.phase().succeeded() && !status.waitingFor().isEmpty() ? State.PENDING : State.FAILED;
            };
        });
    }
}
