package dev.steward.provisioner.model;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.Controller;
import dev.steward.provisioner.model.Decision.Act;
import dev.steward.provisioner.model.Decision.Advance;
import dev.steward.provisioner.model.Decision.Tell;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides an application's next step. */
public final class Provisioning {
    private static final Tell RELEASED =
            Tell.waiting("ModelReleased", "The model was released, so Steward no longer looks after this");

    private static final Tell LAPSED = Tell.waiting(
            "Expired", "The specification expired while it waited for its model. Send it again with a higher version");

    private Provisioning() {}

    public static Decision decide(Request request, ApplicationProgress progress, Sighting seen, Instant now) {
        Model model = request.model();
        if (model.released()) {
            return RELEASED;
        }
        if (request.application().hasLapsed() && !model.destroying()) {
            return LAPSED;
        }
        if (request.isOnlyObserved(progress.stage())) {
            return unlessLocked(model, observe(request, progress, seen));
        }
        Controller controller = model.controller();
        if (controller != null
                && seen.wrongController()
                && seen.presenceOf(Part.SECRET).isWritable()
                && model.mayRepointAgents()) {
            return new Act(List.of(new Action.Repoint(controller)));
        }
        return unlessLocked(
                model,
                revoke(request, seen)
                        .or(() -> Removal.decide(request, progress, seen, now))
                        .orElseGet(() -> deploy(request, progress, seen, now)));
    }

    /** What there is to say once a step has left nothing deployed. It is stored with that step, and needs no new look. */
    public static Optional<Tell> verdictAfter(ApplicationProgress step, Request request, Sighting seen, Instant now) {
        return step.stage() == Stage.ABSENT
                        && !request.isOnlyObserved(step.stage())
                        && decide(request, step, seen, now) instanceof Tell verdict
                ? Optional.of(verdict)
                : Optional.empty();
    }

    /** The last word on an application of a released model. One that was removed stays so. */
    public static Optional<ApplicationStatus> released(Request request, @Nullable ApplicationStatus last) {
        return last != null
                        && last.status() == Status.REMOVED
                        && !request.application().isWanted()
                ? Optional.empty()
                : Optional.of(Reporting.unseen(request, last, RELEASED));
    }

    /** The binding names an account by namespace and name, so it would serve whoever has those. */
    static boolean deservesTrust(Request request, Sighting seen) {
        return request.isTrusted()
                && seen.namespace().isOurs()
                && seen.presenceOf(Part.SERVICE_ACCOUNT) != Presence.FOREIGN;
    }

    private static Optional<Decision> revoke(Request request, Sighting seen) {
        return seen.presenceOf(Part.CLUSTER_ROLE_BINDING).isWritable() && !deservesTrust(request, seen)
                ? Optional.of(new Act(List.of(new Action.Delete(Part.CLUSTER_ROLE_BINDING))))
                : Optional.empty();
    }

    private static Decision deploy(Request request, ApplicationProgress progress, Sighting seen, Instant now) {
        Specification specification = request.application().specification();
        if (specification == null) {
            return Tell.waiting("NoSpecification", "Waiting for steward.application.desired");
        }
        return homeless(request, seen)
                .orElseGet(() -> new Deployment(request, specification, progress, seen, now).decide());
    }

    private static Decision observe(Request request, ApplicationProgress progress, Sighting seen) {
        if (progress.stage() != Stage.ABSENT) {
            return new Advance(ApplicationProgress.NONE);
        }
        if (request.application().specification() == null || request.model().destroying()) {
            return Tell.settled(Status.REMOVED, "No longer observed; statusOnly deletes nothing");
        }
        Sighting.Workload workload = seen.workload();
        return homeless(request, seen)
                .orElseGet(() -> workload == null
                        ? Tell.waiting("NoWorkload", "Waiting for someone to make the StatefulSet " + request.name())
                        : Readiness.of(workload.replicas(), seen));
    }

    private static Optional<Decision> homeless(Request request, Sighting seen) {
        ModelCreated model = request.model().created();
        if (model == null) {
            return Optional.of(Tell.waiting("ModelUnknown", "Waiting for steward.model.created"));
        }
        return seen.namespace().isWritable()
                ? Optional.empty()
                : Optional.of(
                        Tell.waiting("NoNamespace", "Waiting for the model to have its namespace " + model.name()));
    }

    private static Decision unlessLocked(Model model, Decision next) {
        return model.isLocked() && !(next instanceof Tell)
                ? Tell.waiting("MigrationLock", "The model is being migrated; this change follows afterwards")
                : next;
    }
}
