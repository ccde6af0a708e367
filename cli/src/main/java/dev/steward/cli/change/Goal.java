package dev.steward.cli.change;

import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Standing;
import dev.steward.cli.state.Subject;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Report;
import java.util.Optional;
import java.util.function.Function;

/** A report that a command waits for. */
public record Goal(
        Subject subject, Class<? extends Report> type, String lane, long version, Function<Report, Goal.State> judge) {
    public enum State {
        PENDING,
        REACHED,
        /** Nothing but a person's next step would change it. */
        FAILED
    }

    /** The subject's newest report, provided that it reflects the request. */
    public Optional<Report> report() {
        return subject.latest(type)
                .filter(report -> report.observed().getOrDefault(lane, 0L) >= version)
                .map(Report.class::cast);
    }

    public State state() {
        return report().map(judge).orElse(State.PENDING);
    }

    static Goal available(KnownModel model, long version) {
        return new Goal(
                model, ModelStatus.class, "created", version, report -> switch (((ModelStatus) report).status()) {
                    case AVAILABLE -> State.REACHED;
                    case WAITING -> State.PENDING;
                    default -> State.FAILED;
                });
    }

    static Goal destroyed(KnownModel model, long version) {
        return new Goal(model, ModelStatus.class, "dying", version, report -> switch (((ModelStatus) report).status()) {
            case REMOVED, DEAD -> State.REACHED;
            case RELEASED -> State.FAILED;
            default -> "StorageChoiceNeeded".equals(report.reason()) ? State.FAILED : State.PENDING;
        });
    }

    static Goal released(KnownModel model, long version) {
        return new Goal(model, ModelStatus.class, "released", version, _ -> State.REACHED);
    }

    /** An error is waited out, as a pod may start at its next try. A Job that has failed has no next try. */
    static Goal active(KnownApplication application, long version) {
        return new Goal(application, ApplicationStatus.class, "application", version, report -> switch (Standing.of(
                report)) {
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

    static Goal removed(KnownApplication application, long version) {
        return new Goal(
                application,
                ApplicationStatus.class,
                "application",
                version,
                report -> ((ApplicationStatus) report).status() == ApplicationStatus.Status.REMOVED
                        ? State.REACHED
                        : Standing.of(report) == Standing.GONE ? State.FAILED : State.PENDING);
    }

    static Goal controller(KnownController controller, long version, ExternalControllerStatus.Status wanted) {
        return new Goal(
                controller,
                ExternalControllerStatus.class,
                "controller",
                version,
                report -> ((ExternalControllerStatus) report).status() == wanted
                        ? State.REACHED
                        : Standing.of(report) == Standing.BUSY || "ControllerUnreachable".equals(report.reason())
                                ? State.PENDING
                                : State.FAILED);
    }

    static Goal answered(KnownModel model, MigrationPhaseChanged event) {
        return new Goal(model, MigrationStatus.class, "migration", event.version(), report -> {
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
