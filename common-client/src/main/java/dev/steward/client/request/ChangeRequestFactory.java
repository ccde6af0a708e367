package dev.steward.client.request;

import dev.steward.client.ChangeRequestRefusedException;
import dev.steward.client.readmodel.ApplicationProjection;
import dev.steward.client.readmodel.JujuControllerProjection;
import dev.steward.client.readmodel.ModelProjection;
import dev.steward.client.readmodel.NameLookup;
import dev.steward.events.SafeText;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.events.version.ScaleRules;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Builds change requests with the next version from the read model. A request that repeats the last one has no events.
 */
public record ChangeRequestFactory(Instant now) {
    public ChangeRequest scale(ApplicationProjection application, int scale) {
        ModelUuid model = NameLookup.requireChangeable(application.model()).uuid();
        if (!application.exists()) {
            throw new ChangeRequestRefusedException("The " + application.label() + " is not deployed.");
        }
        application.desired().ifPresent(desired -> refuseIfUnscalable(application.label(), desired));
        if (application.desired().isPresent() && application.statedScale().equals(OptionalInt.of(scale))) {
            return ChangeRequest.unchanged(
                    application.label(),
                    WaitCondition.applicationActive(
                            application, application.lastRequest().orElseThrow()));
        }
        var scaled = new ApplicationScaled(model, application.name(), application.nextVersion(now), scale);
        return ChangeRequest.of(
                        application.label(), "scaled to " + scale, WaitCondition.applicationActive(application, scaled))
                .notingHoldOf(application.model());
    }

    /**
     * Removes the application. A null {@code storage} keeps the choice of an earlier removal, or else keeps the
     * volumes.
     */
    public ChangeRequest remove(ApplicationProjection application, @Nullable ApplicationStorage storage) {
        return new RemoveApplicationRequestFactory(application, now)
                .change(storage)
                .notingHoldOf(application.model());
    }

    public ChangeRequest remove(JujuControllerProjection controller) {
        var removed = ExternalControllerStatus.Status.REMOVED;
        if (controller.lastRequest().orElse(null) instanceof ExternalControllerRemoved before) {
            return ChangeRequest.unchanged(
                    controller.label(), WaitCondition.controllerStatus(controller, before, removed));
        }
        var request = new ExternalControllerRemoved(controller.uuid(), controller.nextVersion(now));
        return ChangeRequest.of(
                controller.label(), "removal requested", WaitCondition.controllerStatus(controller, request, removed));
    }

    /** Destroys the model. A null argument keeps the earlier choice, and a {@code timeout} forces the destroy. */
    public ChangeRequest destroy(ModelProjection model, @Nullable ModelStorage storage, @Nullable Duration timeout) {
        return destroy(model, storage, timeout, null);
    }

    /**
     * Retires the model, so that it is destroyed after the delay. A delay of zero destroys it now, and null keeps the
     * time of a retirement that stands.
     */
    public ChangeRequest destroy(
            ModelProjection model,
            @Nullable ModelStorage storage,
            @Nullable Duration timeout,
            @Nullable Duration delay) {
        refuseIfReleased(
                model, storage == ModelStorage.DESTROY ? "\n" + LeftoverVolumeAdvice.eraseInstructions(model) : "");
        return new DestroyModelRequestFactory(model, now).change(storage, timeout, delay);
    }

    /** Withdraws a destroy that has not been accepted. */
    public ChangeRequest restore(ModelProjection model) {
        refuseIfReleased(model, "");
        return new ModelRunStateRequestFactory(model, now).restore();
    }

    /** Pauses, suspends or resumes the model. */
    public ChangeRequest changeState(ModelProjection model, ModelRunState state) {
        return new ModelRunStateRequestFactory(model, now).changeState(state);
    }

    public ChangeRequest release(ModelProjection model) {
        ModelReleased before = model.latest(ModelReleased.class).orElse(null);
        if (before != null) {
            return ChangeRequest.unchanged(model.label(), WaitCondition.observed(model, before));
        }
        var request = new ModelReleased(model.uuid(), model.nextVersion(now));
        return ChangeRequest.of(model.label(), "release requested", WaitCondition.observed(model, request));
    }

    /** Tells Steward that a resource outside Kubernetes has gone, which a destroy may be waiting for. */
    public ChangeRequest removeResource(ModelProjection model, String kind, String name) {
        refuseIfReleased(model, "");
        List<Resource> before = model.latest(ModelResourcesChanged.class)
                .map(ModelResourcesChanged::resources)
                .orElse(List.of());
        List<Resource> after = before.stream()
                .filter(resource ->
                        !(resource.kind().equals(kind) && resource.name().equals(name)))
                .toList();
        if (after.equals(before)) {
            throw new ChangeRequestRefusedException("The " + model.label() + " has no outside resource "
                    + SafeText.quoted(kind) + " named " + SafeText.quoted(name) + ".");
        }
        return ChangeRequest.of(
                model.label(),
                "no longer has " + kind + " " + name,
                WaitCondition.observed(model, new ModelResourcesChanged(model.uuid(), model.nextVersion(now), after)));
    }

    private static void refuseIfUnscalable(String label, ApplicationDesired desired) {
        Specification specification = desired.specification();
        if (specification.statusOnly()) {
            throw new ChangeRequestRefusedException("The " + label
                    + " is statusOnly, so Steward does not scale it. Scale its StatefulSet with kubectl.");
        }
        if (!specification.hasUnits() && !specification.objects().isEmpty()) {
            List<KubernetesObject> workloads = specification.scalableObjects();
            if (workloads.isEmpty()) {
                throw new ChangeRequestRefusedException("The " + label + " has no Deployment or StatefulSet to scale.");
            }
            if (workloads.size() > 1) {
                throw new ChangeRequestRefusedException("The " + label
                        + " has several workloads, so set replicas in the manifest of one, and apply again: "
                        + workloads.stream().map(KubernetesObject::toString).collect(Collectors.joining(", ")) + ".");
            }
        }
        ScaleRules.scaledWorkload(desired.name(), specification)
                .map(ScaleRules.autoscalers(specification)::get)
                .ifPresent(autoscaler -> {
                    throw new ChangeRequestRefusedException(
                            "The replicas of the " + label + " are left to its autoscaler, " + autoscaler
                                    + ". Change minReplicas and maxReplicas there, and apply again.");
                });
        if (specification.autoscaled()) {
            throw new ChangeRequestRefusedException("The replicas of the " + label
                    + " are left to an autoscaler. To set them yourself, apply it without autoscaled.");
        }
    }

    private static void refuseIfReleased(ModelProjection model, String advice) {
        if (model.latest(ModelReleased.class).isPresent()) {
            throw new ChangeRequestRefusedException(
                    "The " + model.label() + " has been released, so Steward no longer changes it." + advice);
        }
    }
}
