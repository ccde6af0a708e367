package dev.steward.kubernetes;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.MixedOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Converts between {@link KubernetesObject} and fabric8's generic resources, and provides fabric8's operations on any
 * kind.
 */
record GenericResourceClient(ReloadingKubernetesClient clients, ApiDiscovery discovery) {
    KubernetesClient client() {
        return clients.current();
    }

    MixedOperation<GenericKubernetesResource, GenericKubernetesResourceList, Resource<GenericKubernetesResource>> of(
            ResourceType type) {
        return client().genericKubernetesResources(discovery.require(type));
    }

    /** Returns the operations on this object. A create sends the object as its body. */
    Resource<GenericKubernetesResource> of(KubernetesObject object) {
        GenericKubernetesResource body;
        try {
            body = client().getKubernetesSerialization().convertValue(object.json(), GenericKubernetesResource.class);
        } catch (RuntimeException e) {
            throw ClusterException.malformed(object.kind(), e);
        }
        var resources = of(ResourceType.of(object));
        return object.namespace().isEmpty()
                ? resources.resource(body)
                : resources.inNamespace(object.namespace()).resource(body);
    }

    /**
     * Converts a resource. The caller gives the type, because the items in a list of a built-in kind do not state
     * theirs.
     */
    KubernetesObject toObject(ResourceType type, GenericKubernetesResource resource) {
        var json = new LinkedHashMap<>(resource.getAdditionalProperties());
        json.put("apiVersion", type.apiVersion());
        json.put("kind", type.kind());
        json.put("metadata", toJson(resource.getMetadata()));
        return new KubernetesObject(json);
    }

    KubernetesObject toObject(HasMetadata typed) {
        return new KubernetesObject(toJson(typed));
    }

    private Map<String, Object> toJson(Object value) {
        return new JsonView(client().getKubernetesSerialization().convertValue(value, Map.class)).fields();
    }
}
