package dev.steward.undertaker.cluster;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.ResourceType;
import java.util.ArrayList;
import java.util.List;

/**
 * The objects outside a model's namespace that carry its labels. They come from the cache, since each delete names the
 * version that was seen, and an object that reaches the cache later wakes the model.
 *
 * @param shared definitions that have instances, or might have. Deleting one would delete those, whoever's they are.
 */
record ClusterScoped(List<KubernetesObject> deletable, List<KubernetesObject> shared) {
    static final ClusterScoped NONE = new ClusterScoped(List.of(), List.of());

    private static final ResourceType DEFINITION =
            new ResourceType("apiextensions.k8s.io/v1", "CustomResourceDefinition");

    /** In the order in which they are deleted. A webhook may be what refuses the other deletes. */
    static final List<ResourceType> TYPES = List.of(
            new ResourceType("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration"),
            new ResourceType("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"),
            ResourceType.CLUSTER_ROLE_BINDING,
            ResourceType.CLUSTER_ROLE,
            new ResourceType("storage.k8s.io/v1", "StorageClass"),
            DEFINITION);

    static KubernetesObject summary(KubernetesObject object) {
        return Items.summary(object, "spec.group", "spec.names.plural", "spec.scope", "status.conditions");
    }

    static ClusterScoped read(ClusterClient kubernetes, Watches watches, ModelUuid model) {
        var found = new ClusterScoped(new ArrayList<>(), new ArrayList<>());
        for (KubernetesObject object : watches.clusterScoped(model)) {
            if (DEFINITION.describes(object.ref()) && !object.isTerminating()) {
                found.addDefinition(kubernetes, model, object);
            } else {
                found.deletable.add(object);
            }
        }
        return found;
    }

    /** More than one where kinds of different groups have one name. */
    List<KubernetesObject> named(Resource resource) {
        return deletable.stream()
                .filter(object ->
                        object.name().equals(resource.name()) && object.kind().equals(resource.kind()))
                .toList();
    }

    /** The instances are read afresh, as the definition's delete would take any that a cache had missed. */
    private void addDefinition(ClusterClient kubernetes, ModelUuid model, KubernetesObject definition) {
        JsonView spec = definition.at("spec");
        ResourceType type = kubernetes
                .discovery()
                .typeOf(
                        spec.text("group").orElseThrow(),
                        spec.text("names", "plural").orElseThrow())
                .orElse(null);
        if (type == null) {
            shared.add(definition);
            return;
        }
        // The model's own are listed first, so that one which is just going is not taken for someone else's.
        if (spec.is("Cluster", "scope")) {
            Permitted.read(() -> kubernetes.list(type, "", Labels.of(model), Items::summary))
                    .ifPresent(deletable::addAll);
        }
        var instances = Permitted.read(() -> kubernetes.first(1, type, "", Items::summary));
        (instances.filter(List::isEmpty).isPresent() ? deletable : shared).add(definition);
    }
}
