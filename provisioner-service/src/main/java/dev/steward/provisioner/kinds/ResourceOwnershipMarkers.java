package dev.steward.provisioner.kinds;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ObjectAdoption;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Distinguishes the objects that Steward made from copies of them. People and controllers copy labels and annotations to objects
 * of other names, as cert-manager does from an Ingress, and such a copy must be neither pruned nor erased.
 */
public final class ResourceOwnershipMarkers {
    private static final String MADE_AS = "steward/object";

    private ResourceOwnershipMarkers() {}

    /** Labels a stated object as the application's. An author's {@code app.kubernetes.io/name} stays. */
    public static KubernetesObject on(KubernetesObject stated, ModelUuid model, ApplicationName application) {
        // An object that was exported from a model carries Steward's records about that other object.
        var annotations =
                new LinkedHashMap<>(stated.at("metadata", "annotations").fields());
        annotations.keySet().removeIf(key -> key.startsWith("steward/") && !key.equals(KubernetesObject.NOT_SECRET));
        return stated.with(annotations, "metadata", "annotations")
                .with(
                        stated.label(StewardLabels.APPLICATION).orElse(application.value()),
                        "metadata",
                        "labels",
                        StewardLabels.APPLICATION)
                .withAll(StewardLabels.ofStated(model, application), "metadata", "labels")
                .with(stated.ref().toString(), "metadata", "annotations", MADE_AS);
    }

    /** Returns whether the object was stated as a manifest, and is no part of the short form. */
    public static boolean isStated(KubernetesObject object) {
        return object.label(StewardLabels.STATED_BY).isPresent();
    }

    /** Returns whether Steward made it under this very name, or had a StatefulSet make it. */
    public static boolean isOriginal(KubernetesObject object) {
        String mark = object.annotation(MADE_AS).orElse("");
        return mark.equals(object.ref().toString())
                || (ResourceType.CLAIM.describes(object.ref())
                        && mark.equals(markOfClaims(StatefulSetOrdinals.stem(object.name()))));
    }

    /** Returns the adoption that marks the live object as its manifest is marked. */
    public static ObjectAdoption adoptionOf(KubernetesObject live, KubernetesObject manifest) {
        return ObjectAdoption.of(live, manifest)
                .withAnnotations(isStated(manifest) ? Map.of(MADE_AS, live.ref().toString()) : Map.of());
    }

    /** Returns the adoption that marks a StatefulSet's claim as if it had been made from a template with Steward's labels. */
    public static ObjectAdoption adoptionOfClaim(KubernetesObject claim, ModelUuid model, ApplicationName application) {
        return ObjectAdoption.addingLabels(claim, StewardLabels.ofStated(model, application))
                .withAnnotations(Map.of(MADE_AS, markOfClaims(StatefulSetOrdinals.stem(claim.name()))));
    }

    /** Returns whether it is an adopted StatefulSet, whose claim templates cannot be given its owner's labels. */
    public static boolean makesUnlabelledClaims(KubernetesObject object) {
        return ResourceType.STATEFUL_SET.describes(object.ref())
                && object.at("spec")
                        .each("volumeClaimTemplates")
                        .anyMatch(template -> (!isStated(object) && hasUnlabelledPods(object))
                                || !ResourceOwner.of(new KubernetesObject(template.fields()))
                                        .equals(ResourceOwner.of(object)));
    }

    /**
     * Returns the model whose UUID the pods of the short form's StatefulSet carry. A selector cannot change, so after an adoption
     * that is the model which made the StatefulSet.
     */
    public static Optional<ModelUuid> modelOfUnits(KubernetesObject statefulSet) {
        return ResourceOwner.of(statefulSet.with(WorkloadKindHandler.selectorLabels(statefulSet), "metadata", "labels"))
                .map(ResourceOwner::model);
    }

    /** Returns whether the pods of this workload lack the labels of its own model. */
    public static boolean hasUnlabelledPods(KubernetesObject workload) {
        return isStated(workload)
                || (modelOfUnits(workload).isPresent()
                        && !modelOfUnits(workload)
                                .equals(ResourceOwner.of(workload).map(ResourceOwner::model)));
    }

    static KubernetesObject onClaimTemplate(KubernetesObject template, KubernetesObject statefulSet) {
        ResourceOwner owner = ResourceOwner.of(statefulSet).orElseThrow();
        return template.withAll(
                        StewardLabels.ofStated(owner.model(), requireNonNull(owner.application())),
                        "metadata",
                        "labels")
                .with(markOfClaims(template.name() + "-" + statefulSet.name()), "metadata", "annotations", MADE_AS);
    }

    private static String markOfClaims(String stem) {
        return ResourceType.CLAIM.ref(stem + "-*").toString();
    }
}
