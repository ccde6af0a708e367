package dev.steward.cli.change;

import dev.steward.cli.Stop;
import dev.steward.cli.state.KnownApplication;
import dev.steward.cli.state.KnownController;
import dev.steward.cli.state.KnownModel;
import dev.steward.cli.state.Lookup;
import dev.steward.cli.state.Replicas;
import dev.steward.events.Text;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.ExternalControllerRemoved;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The changes that commands ask for by name. Asking again for what was asked last sends nothing. */
public record Requests(Instant now) {
    public Change scale(KnownApplication application, int scale) {
        ModelUuid model = Lookup.changeable(application.model()).uuid();
        if (!application.exists()) {
            throw Stop.refused("The " + application.label() + " is not deployed.");
        }
        application.desired().ifPresent(desired -> refuseIfUnscalable(application.label(), desired));
        if (application.desired().isPresent() && application.statedScale().equals(OptionalInt.of(scale))) {
            return Change.none(
                    application.label(),
                    Goal.active(
                            application, application.lastRequest().orElseThrow().version()));
        }
        long version = application.nextVersion(now);
        return Change.of(
                application.label(),
                "scaled to " + scale,
                new ApplicationScaled(model, application.name(), version, scale),
                Goal.active(application, version));
    }

    public Change remove(KnownApplication application, ApplicationStorage storage) {
        ModelUuid model = Lookup.changeable(application.model()).uuid();
        if (application.lastRequest().orElse(null) instanceof ApplicationRemoved before
                && (before.storage() == storage || storage == ApplicationStorage.KEEP)) {
            return Change.none(application.label(), Goal.removed(application, before.version()));
        }
        long version = application.nextVersion(now);
        return Change.of(
                application.label(),
                "removal requested",
                new ApplicationRemoved(model, application.name(), version, storage),
                Goal.removed(application, version));
    }

    public Change remove(KnownController controller) {
        var removed = ExternalControllerStatus.Status.REMOVED;
        if (controller.lastRequest().orElse(null) instanceof ExternalControllerRemoved before) {
            return Change.none(controller.label(), Goal.controller(controller, before.version(), removed));
        }
        long version = controller.nextVersion(now);
        return Change.of(
                controller.label(),
                "removal requested",
                new ExternalControllerRemoved(controller.uuid(), version),
                Goal.controller(controller, version, removed));
    }

    /** What is not given stays as an earlier request had it. {@code patience} is how long force waits. */
    public Change destroy(KnownModel model, @Nullable ModelStorage storage, @Nullable Duration patience) {
        refuseIfReleased(model);
        ModelDying before = model.latest(ModelDying.class).orElse(null);
        LongFunction<ModelDying> dying = version -> before == null
                ? new ModelDying(model.uuid(), version, patience != null, patience, storage, null)
                : new ModelDying(
                        model.uuid(),
                        version,
                        patience != null || before.force(),
                        patience == null ? before.timeout() : patience,
                        storage == null ? before.storage() : storage,
                        before.resourcesVersion());
        if (before != null && (model.hasEnded() || before.equals(dying.apply(before.version())))) {
            return Change.none(model.label(), Goal.destroyed(model, before.version()));
        }
        long version = model.nextVersion(now);
        return Change.of(model.label(), "destroy requested", dying.apply(version), Goal.destroyed(model, version));
    }

    public Change release(KnownModel model) {
        ModelReleased before = model.latest(ModelReleased.class).orElse(null);
        if (before != null) {
            return Change.none(model.label(), Goal.released(model, before.version()));
        }
        long version = model.nextVersion(now);
        return Change.of(
                model.label(),
                "release requested",
                new ModelReleased(model.uuid(), version),
                Goal.released(model, version));
    }

    /** Says that these outside resources have gone, which a destroy may be waiting for. */
    public Change forget(KnownModel model, String kind, String name) {
        refuseIfReleased(model);
        List<Resource> before = model.latest(ModelResourcesChanged.class)
                .map(ModelResourcesChanged::resources)
                .orElse(List.of());
        List<Resource> after = before.stream()
                .filter(resource ->
                        !(resource.kind().equals(kind) && resource.name().equals(name)))
                .toList();
        if (after.equals(before)) {
            throw Stop.refused("The " + model.label() + " has no outside resource " + Text.quoted(kind) + " named "
                    + Text.quoted(name) + ".");
        }
        long version = model.nextVersion(now);
        return Change.of(
                model.label(),
                "no longer has " + kind + " " + name,
                new ModelResourcesChanged(model.uuid(), version, after),
                new Goal(model, ModelStatus.class, "resources", version, _ -> Goal.State.REACHED));
    }

    private static void refuseIfUnscalable(String label, ApplicationDesired desired) {
        Specification specification = desired.specification();
        if (!specification.hasUnits() && !specification.objects().isEmpty()) {
            List<KubernetesObject> workloads = specification.scalableObjects();
            if (workloads.isEmpty()) {
                throw Stop.refused("The " + label + " has no Deployment or StatefulSet to scale.");
            }
            if (workloads.size() > 1) {
                throw Stop.refused("The " + label
                        + " has several workloads, so set replicas in the manifest of one, and apply again: "
                        + workloads.stream().map(KubernetesObject::toString).collect(Collectors.joining(", ")) + ".");
            }
        }
        Replicas.autoscaler(desired).ifPresent(autoscaler -> {
            throw Stop.refused("The replicas of the " + label + " are left to its autoscaler, " + autoscaler
                    + ". Change minReplicas and maxReplicas there, and apply again.");
        });
        if (specification.autoscaled()) {
            throw Stop.refused("The replicas of the " + label
                    + " are left to an autoscaler. To set them yourself, apply it without autoscaled.");
        }
    }

    private static void refuseIfReleased(KnownModel model) {
        if (model.latest(ModelReleased.class).isPresent()) {
            throw Stop.refused("The " + model.label() + " has been released, so Steward no longer changes it.");
        }
    }
}
