package dev.steward.client.request;

import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.request.WaitCondition.State;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.Event;
import dev.steward.events.input.ModelStateChanged;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Report;
import dev.steward.events.value.ModelRunState;
import java.util.stream.Stream;

/** Decides from the reports whether a model is running, paused or suspended, as was last asked for. */
final class ModelRunStateWaitRules {
    private ModelRunStateWaitRules() {}

    /**
     * An application's report does not say which state of the model it reflects. The model is available only after
     * every run that began before has ended, so its applications' reports count from then on.
     */
    static State withApplications(ModelProjection model, ModelStatus report) {
        State state = modelState(model, report);
        return state == State.REACHED && model.runState() == ModelRunState.RUNNING
                ? State.ofAll(model.applications().stream().map(ModelRunStateWaitRules::applicationState))
                : state;
    }

    static State modelState(ModelProjection model, ModelStatus report) {
        if (model.hasEnded() || model.destroy().isAccepted()) {
            return State.FAILED;
        }
        if (!Stream.concat(model.latest(ModelStateChanged.class).stream(), model.destroy().lastEvent().stream())
                .allMatch(model::hasReportOn)) {
            return State.PENDING;
        }
        if (model.destroy().retiredUntil().isPresent()) {
            return State.STORED;
        }
        ModelStatus.Status wanted = switch (model.runState()) {
            case RUNNING -> ModelStatus.Status.AVAILABLE;
            case PAUSED -> ModelStatus.Status.PAUSED;
            case SUSPENDED -> ModelStatus.Status.SUSPENDED;
        };
        if (report.status() == wanted) {
            return State.REACHED;
        }
        return report.status() == ModelStatus.Status.BLOCKED && !Reason.MIGRATION_LOCK.matches(report.reason())
                ? State.FAILED
                : whileWaiting(model, report);
    }

    /** Gives up on a cluster that is not configured, and on a suspension that Steward cannot carry out. */
    static State whileWaiting(ModelProjection model, Report report) {
        boolean cannotSuspend = Reason.SUSPENDING.matches(report.reason())
                && model.applications().stream()
                        .flatMap(application -> application.status().stream())
                        .anyMatch(application -> Reason.NOT_SUSPENDABLE.matches(application.reason())
                                || Reason.CLAIM_DELETING.matches(application.reason()));
        return cannotSuspend || Reason.CLUSTER_UNKNOWN.matches(report.reason()) ? State.FAILED : State.PENDING;
    }

    private static State applicationState(ApplicationProjection application) {
        State state = switch (application.lastRequest().orElse(null)) {
            case ApplicationRemoved removed
            when application.status().isPresent() ->
                WaitCondition.applicationRemoved(application, removed).state();
            case Event request
            when application.desired().isPresent() && !application.hasExpired() ->
                WaitCondition.applicationActive(application, request).state();
            case null, default -> State.REACHED;
        };
        // The report is then about an event that has yet to be read.
        return state == State.OVERTAKEN ? State.PENDING : state;
    }
}
