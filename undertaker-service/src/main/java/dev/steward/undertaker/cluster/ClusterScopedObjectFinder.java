package dev.steward.undertaker.cluster;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import java.util.ArrayList;
import java.util.List;

/**
 * The objects outside a model's namespace that carry its labels. They may come from the cache, because each delete
 * names the version that was seen, and an object that reaches the cache later wakes the model.
 *
 * @param shared the CustomResourceDefinitions that have instances, or might have. Deleting one would delete its
 *     instances, whoever owns them.
 */
record ClusterScopedObjectFinder(List<KubernetesObject> deletable, List<KubernetesObject> shared) {
    static final ClusterScopedObjectFinder NONE = new ClusterScopedObjectFinder(List.of(), List.of());

    private static final ResourceType DEFINITION =
            new ResourceType("apiextensions.k8s.io/v1", "CustomResourceDefinition");

    /** The kinds in the order of their deletion. Webhooks go first, because they may refuse the other deletes. */
    static final List<ResourceType> TYPES = List.of(
            new ResourceType("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration"),
            new ResourceType("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"),
            ResourceType.CLUSTER_ROLE_BINDING,
            ResourceType.CLUSTER_ROLE,
            new ResourceType("storage.k8s.io/v1", "StorageClass"),
            DEFINITION);

    static KubernetesObject summary(KubernetesObject object) {
        return KubernetesObjectSummaryMapper.summary(
                object, "spec.group", "spec.names.plural", "spec.scope", "status.conditions");
    }

    static ClusterScopedObjectFinder read(ClusterClient kubernetes, ClusterScopedCache cache, ModelUuid model) {
        var found = new ClusterScopedObjectFinder(new ArrayList<>(), new ArrayList<>());
        for (KubernetesObject object : cache.clusterScoped(model)) {
            if (DEFINITION.describes(object.ref()) && !object.isTerminating()) {
                found.addDefinition(kubernetes, model, object);
            } else {
                found.deletable.add(object);
            }
        }
        return found;
    }

    /** Returns the objects of this kind and name. There are several if API groups share the name of a kind. */
    List<KubernetesObject> named(Resource resource) {
        return deletable.stream()
                .filter(object ->
                        object.name().equals(resource.name()) && object.kind().equals(resource.kind()))
                .toList();
    }

    /**
     * Reads the instances from the API server, because deleting the definition would also delete any that a cache had
     * missed.
     */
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
        // The model's own instances are listed first, so that one that is just going is not taken for someone else's.
        if (spec.is("Cluster", "scope")) {
            RbacTolerantLister.read(() ->
                            kubernetes.list(type, "", StewardLabels.of(model), KubernetesObjectSummaryMapper::summary))
                    .ifPresent(deletable::addAll);
        }
        var instances =
                RbacTolerantLister.read(() -> kubernetes.first(1, type, "", KubernetesObjectSummaryMapper::summary));
        (instances.filter(List::isEmpty).isPresent() ? deletable : shared).add(definition);
    }
}
