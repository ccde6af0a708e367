package dev.steward.undertaker.model;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelName;
import dev.steward.undertaker.model.Decision.Obstacle;
import dev.steward.undertaker.model.Decision.Tell;
import java.util.List;

/** Decides a model's next step. Being released outranks the migration lock, which outranks the destroy. */
public record Life(Model model, Progress progress, boolean provisionerDeployed) {

    /** For a model that has no {@linkplain Model#namespace namespace to look at}. */
    public Tell unseen() {
        if (model.released() == null) {
            return Tell.waiting("ModelUnknown", "Waiting for steward.model.created");
        }
        return Tell.settled(progress.stage() == Progress.Stage.REMOVED ? Status.REMOVED : Status.RELEASED);
    }

    public Decision decide(Sighting seen) {
        ModelCreated created = requireNonNull(model.created());
        ModelDying dying = model.dying();
        if (dying == null) {
            return alive(created.name(), seen.namespace() == Sighting.Namespace.ACTIVE);
        }
        if (progress.stage() == Progress.Stage.REMOVED && seen.namespace() == Sighting.Namespace.MISSING) {
            return Tell.settled(Status.REMOVED);
        }
        if (model.lockEpoch() != 0) {
            return Tell.blocked(
                    "MigrationLock",
                    "The model is being migrated; the destroy follows afterwards",
                    List.of(new Obstacle("Migration", created.name().value(), "holds the model's lock")));
        }
        if (created.isSystem()) {
            return Tell.blocked(
                    "Unsupported", "This version of Steward cannot destroy a model with isSystem", List.of());
        }
        return new Destruction(this, created.name(), dying, seen).decide();
    }

    /** A failure takes back nothing that was established, and is never taken for success. */
    public Tell failing(String reason, String message) {
        ModelWorkloads workloads = model.workloads();
        if (model.dying() == null) {
            boolean ready = workloads != null && workloads.namespace() == ModelWorkloads.Namespace.READY;
            return ready ? Tell.settled(Status.AVAILABLE) : Tell.waiting(reason, message);
        }
        return progress.stage() == Progress.Stage.REMOVED
                ? Tell.settled(Status.REMOVED)
                : Tell.blocked(reason, message, List.of(new Obstacle("Cluster", "kubernetes", message)));
    }

    private Tell alive(ModelName name, boolean hasNamespace) {
        if (hasNamespace) {
            return Tell.settled(Status.AVAILABLE);
        }
        if (!provisionerDeployed) {
            return Tell.waiting(
                    "NoNamespace",
                    "No namespace " + name
                            + " carries this model's labels, and no provisioner is deployed to make one");
        }
        ModelWorkloads workloads = model.workloads();
        if (workloads != null && workloads.namespace() == ModelWorkloads.Namespace.CONFLICT) {
            return Tell.blocked(
                    "NameTaken",
                    workloads.message(),
                    List.of(new Obstacle("Namespace", name.value(), "is not this model's")));
        }
        boolean explained = workloads != null && !workloads.message().isEmpty();
        return Tell.waiting(
                "NoNamespace",
                explained
                        ? requireNonNull(workloads).message()
                        : "Waiting for the provisioner to make the namespace " + name);
    }
}
