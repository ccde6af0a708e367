package dev.steward.events.version;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Decides how many replicas an application's events ask for, and of which workload. */
public final class ScaleRules {
    private ScaleRules() {}

    /** Returns the event's {@code scale} as a {@code scaled} event of the same version, or null if it has none. */
    public static @Nullable ApplicationScaled scaleOf(ApplicationDesired event) {
        return event.scale() == null
                ? null
                : new ApplicationScaled(event.modelUuid(), event.name(), event.version(), event.scale());
    }

    /**
     * Returns the highest event that gave a scale since the last removal, or null if none did. On equal versions,
     * {@code scaled} wins.
     *
     * @param desiredScale the {@linkplain #scaleOf scale} of the highest {@code desired} that had one
     */
    public static @Nullable ApplicationScaled statedScale(
            @Nullable ApplicationScaled scaled,
            @Nullable ApplicationScaled desiredScale,
            @Nullable ApplicationRemoved removed) {
        ApplicationScaled highest =
                EventVersionPrecedence.version(scaled) >= EventVersionPrecedence.version(desiredScale)
                        ? scaled
                        : desiredScale;
        return highest != null && RemovalEventPrecedence.survives(highest, removed) ? highest : null;
    }

    /** Returns whether the scale wins over the {@code replicas} in a manifest of {@code desired}. It wins a tie. */
    public static boolean overridesManifest(ApplicationScaled scale, @Nullable ApplicationDesired desired) {
        return scale.version() >= EventVersionPrecedence.version(desired);
    }

    /** Returns the {@linkplain #statedScale stated scale} or the manifest's {@code replicas}, whichever is newer. */
    public static OptionalInt effectiveScale(@Nullable ApplicationDesired desired, @Nullable ApplicationScaled stated) {
        OptionalInt inManifest = desired == null ? OptionalInt.empty() : manifestReplicas(desired.specification());
        return stated != null && (inManifest.isEmpty() || overridesManifest(stated, desired))
                ? OptionalInt.of(stated.scale())
                : inManifest;
    }

    /** Returns the scale that this event asks for by itself, in its {@code scale} or else in its manifest. */
    public static OptionalInt requestedScale(ApplicationDesired event) {
        return effectiveScale(event, scaleOf(event));
    }

    /** Returns the workload to which a scale applies: the units' StatefulSet, or else the only workload. */
    public static Optional<ObjectRef> scaledWorkload(ApplicationName name, Specification specification) {
        return specification.hasUnits()
                ? Optional.of(new ObjectRef("apps", "StatefulSet", name.value()))
                : specification.scaledObject().map(KubernetesObject::ref);
    }

    /** Returns the HorizontalPodAutoscalers among the specification's objects, by the workload that each one scales. */
    public static Map<ObjectRef, KubernetesObject> autoscalers(Specification specification) {
        return specification.objects().stream()
                .filter(object -> object.ref().is("autoscaling", "HorizontalPodAutoscaler"))
                .collect(toMap(ScaleRules::targetOf, autoscaler -> autoscaler, (first, _) -> first));
    }

    private static ObjectRef targetOf(KubernetesObject autoscaler) {
        var target = autoscaler.at("spec", "scaleTargetRef");
        return ObjectRef.of(
                target.text("apiVersion").orElse("apps/v1"),
                target.text("kind").orElse(""),
                target.text("name").orElse(""));
    }

    private static OptionalInt manifestReplicas(Specification specification) {
        Optional<KubernetesObject> workload = specification.scaledObject();
        return workload.isPresent() && workload.get().at("spec", "replicas").value() instanceof Integer replicas
                ? OptionalInt.of(replicas)
                : OptionalInt.empty();
    }
}
