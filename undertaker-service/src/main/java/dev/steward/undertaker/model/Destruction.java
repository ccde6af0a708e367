package dev.steward.undertaker.model;

import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Resource;
import dev.steward.runtime.lane.Lanes;
import dev.steward.undertaker.model.Decision.Act;
import dev.steward.undertaker.model.Decision.Advance;
import dev.steward.undertaker.model.Decision.Obstacle;
import dev.steward.undertaker.model.Decision.Tell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The steps of a destroy. Every round passes them all again, so the storage rule holds up to the delete itself. */
record Destruction(Life life, ModelName name, ModelDying dying, Sighting seen) {

    Decision decide() {
        return storageChoice()
                .or(this::accept)
                .or(this::awaitEmpty)
                .or(this::keepData)
                .or(this::noteVolumes)
                .or(this::deleteNamespace)
                .orElseGet(this::confirm);
    }

    private Optional<Decision> storageChoice() {
        if (dying.storage() != null || seen.claims().isEmpty() || seen.namespace() != Sighting.Namespace.ACTIVE) {
            return Optional.empty();
        }
        return Optional.of(Tell.blocked(
                "StorageChoiceNeeded",
                "The model has volumes. Send steward.model.dying again with storage: destroy or release",
                seen.claims().stream()
                        .map(claim -> new Obstacle("PersistentVolumeClaim", claim.name(), "may hold data"))
                        .toList()));
    }

    /** Also after {@code removed}, for a namespace that a deposed provisioner made late. */
    private Optional<Decision> accept() {
        return life.progress().stage() == Progress.Stage.ACCEPTED
                ? Optional.empty()
                : Optional.of(new Advance(life.progress().accepted()));
    }

    private Optional<Decision> awaitEmpty() {
        var obstacles = new ArrayList<Obstacle>();
        ModelWorkloads workloads = life.model().workloads();
        if (life.provisionerDeployed() && (workloads == null || !workloads.drained())) {
            if (workloads != null) {
                workloads
                        .applications()
                        .forEach(application ->
                                obstacles.add(new Obstacle("Application", application.value(), "is still there")));
            }
            obstacles.add(new Obstacle("Service", "provisioner", "has not yet drained the model"));
        }
        ModelResourcesChanged resources = life.model().resources();
        if (dying.resourcesVersion() != null && Lanes.version(resources) < dying.resourcesVersion()) {
            obstacles.add(new Obstacle(
                    "Event",
                    "steward.model.resources-changed",
                    "version " + dying.resourcesVersion() + " has not arrived"));
        } else if (resources != null) {
            resources
                    .resources()
                    .forEach(resource ->
                            obstacles.add(new Obstacle(resource.kind(), resource.name(), "is still there")));
        }
        return obstacles.isEmpty()
                ? Optional.empty()
                : Optional.of(waiting("NotEmpty", "Waiting for the model to be empty", obstacles));
    }

    /** Unless data may go, makes sure that no volume which would go with its claim exists or can still appear. */
    private Optional<Decision> keepData() {
        if (dying.storage() == ModelStorage.DESTROY) {
            return Optional.empty();
        }
        List<Action> retains = seen.volumes().stream()
                .filter(volume -> !volume.retained())
                .<Action>map(volume -> new Action.Retain(volume.name()))
                .toList();
        if (!retains.isEmpty() && seen.namespace() != Sighting.Namespace.MISSING) {
            return Optional.of(new Act(retains));
        }
        if (seen.namespace() != Sighting.Namespace.ACTIVE) {
            return Optional.empty();
        }
        return switch (seen.fence()) {
            case MISSING -> Optional.of(new Act(List.of(new Action.StopNewClaims())));
            case PENDING ->
                Optional.of(waiting(
                        "SecuringVolumes",
                        "Making sure that no data is lost",
                        List.of(new Obstacle("ResourceQuota", name.value(), "does not yet keep new claims out"))));
            case ENFORCED -> settleClaims();
        };
    }

    private Optional<Decision> settleClaims() {
        List<Sighting.Claim> unbound =
                seen.claims().stream().filter(claim -> !claim.hasVolume()).toList();
        List<Action> deletes = unbound.stream()
                .filter(claim -> !claim.terminating())
                .<Action>map(claim -> new Action.DeleteClaim(claim.name()))
                .toList();
        if (!deletes.isEmpty()) {
            return Optional.of(new Act(deletes));
        }
        return unbound.isEmpty()
                ? Optional.empty()
                : Optional.of(waiting(
                        "SecuringVolumes",
                        "Making sure that no data is lost",
                        unbound.stream()
                                .map(claim ->
                                        new Obstacle("PersistentVolumeClaim", claim.name(), "could still get a volume"))
                                .toList()));
    }

    private Optional<Decision> noteVolumes() {
        Progress noted = life.progress()
                .noting(seen.volumes().stream().map(Sighting.Volume::name).toList());
        return noted.equals(life.progress()) ? Optional.empty() : Optional.of(new Advance(noted));
    }

    private Optional<Decision> deleteNamespace() {
        return switch (seen.namespace()) {
            case ACTIVE -> Optional.of(new Act(List.of(new Action.DeleteNamespace())));
            case TERMINATING ->
                Optional.of(waiting(
                        "NamespaceRemains",
                        "Waiting for the namespace to go",
                        List.of(new Obstacle(
                                "Namespace",
                                name.value(),
                                seen.holdUp().isEmpty() ? "is being deleted" : seen.holdUp()))));
            case MISSING -> Optional.empty();
        };
    }

    private Decision confirm() {
        List<Obstacle> going = seen.volumes().stream()
                .filter(volume -> !volume.retained() && !volume.failed())
                .map(volume -> new Obstacle("PersistentVolume", volume.name(), "is being deleted"))
                .toList();
        return going.isEmpty()
                ? new Advance(life.progress()
                        .removed(seen.volumes().stream()
                                .map(volume -> new Resource("PersistentVolume", volume.name()))
                                .toList()))
                : waiting("VolumesRemain", "Waiting for the volumes to go", going);
    }

    private Tell waiting(String reason, String message, List<Obstacle> obstacles) {
        String ignored = dying.force() || dying.timeout() != null
                ? ". This version of Steward cannot carry out force or timeout"
                : "";
        return Tell.destroying(reason, message + ignored, obstacles);
    }
}
