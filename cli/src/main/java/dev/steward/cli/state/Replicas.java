package dev.steward.cli.state;

import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.input.Event;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.spec.Specification;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads from a specification who sets an application's replicas. */
public final class Replicas {
    private Replicas() {}

    /** Returns the event's {@code scale}, or else the {@code replicas} in the manifest of its only workload. */
    public static OptionalInt statedBy(Event event) {
        return switch (event) {
            case ApplicationScaled scaled -> OptionalInt.of(scaled.scale());
            case ApplicationDesired desired -> statedByDesired(desired);
            default -> OptionalInt.empty();
        };
    }

    private static OptionalInt statedByDesired(ApplicationDesired event) {
        if (event.scale() != null) {
            return OptionalInt.of(event.scale());
        }
        Optional<KubernetesObject> workload = event.specification().scaledObject();
        return workload.isPresent() && workload.get().at("spec", "replicas").value() instanceof Integer replicas
                ? OptionalInt.of(replicas)
                : OptionalInt.empty();
    }

    /** Returns the application's own autoscaler for the workload that {@code scale} means. */
    public static Optional<KubernetesObject> autoscaler(ApplicationDesired event) {
        Specification specification = event.specification();
        Optional<ObjectRef> workload = specification.hasUnits()
                ? Optional.of(new ObjectRef("apps", "StatefulSet", event.name().value()))
                : specification.scaledObject().map(KubernetesObject::ref);
        return workload.flatMap(target -> specification.objects().stream()
                .filter(object -> object.ref().is("autoscaling", "HorizontalPodAutoscaler")
                        && object.at("spec", "scaleTargetRef").is(target.kind(), "kind")
                        && object.at("spec", "scaleTargetRef").is(target.name(), "name"))
                .findFirst());
    }
}
