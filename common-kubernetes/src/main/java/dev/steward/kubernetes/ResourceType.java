package dev.steward.kubernetes;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import java.util.Map;

/** A kind of object, in one version of its API. */
public record ResourceType(String apiVersion, String kind) {
    public static final ResourceType NAMESPACE = new ResourceType("v1", "Namespace");
    public static final ResourceType POD = new ResourceType("v1", "Pod");
    public static final ResourceType EVENT = new ResourceType("v1", "Event");
    public static final ResourceType CLAIM = new ResourceType("v1", "PersistentVolumeClaim");
    public static final ResourceType VOLUME = new ResourceType("v1", "PersistentVolume");
    public static final ResourceType SECRET = new ResourceType("v1", "Secret");
    public static final ResourceType CONFIG_MAP = new ResourceType("v1", "ConfigMap");
    public static final ResourceType SERVICE = new ResourceType("v1", "Service");
    public static final ResourceType SERVICE_ACCOUNT = new ResourceType("v1", "ServiceAccount");
    public static final ResourceType RESOURCE_QUOTA = new ResourceType("v1", "ResourceQuota");
    public static final ResourceType LIMIT_RANGE = new ResourceType("v1", "LimitRange");
    public static final ResourceType NETWORK_POLICY = new ResourceType("networking.k8s.io/v1", "NetworkPolicy");
    public static final ResourceType STATEFUL_SET = new ResourceType("apps/v1", "StatefulSet");
    public static final ResourceType JOB = new ResourceType("batch/v1", "Job");
    public static final ResourceType ROLE = rbac("Role");
    public static final ResourceType ROLE_BINDING = rbac("RoleBinding");
    public static final ResourceType CLUSTER_ROLE = rbac("ClusterRole");
    public static final ResourceType CLUSTER_ROLE_BINDING = rbac("ClusterRoleBinding");

    public static ResourceType of(KubernetesObject object) {
        return new ResourceType(object.apiVersion(), object.kind());
    }

    /** Returns the item of {@code ownerReferences} that names this live object. */
    public static Map<String, String> ownerReferenceTo(KubernetesObject owner) {
        return Map.of("apiVersion", owner.apiVersion(), "kind", owner.kind(), "name", owner.name(), "uid", owner.uid());
    }

    public String group() {
        return ObjectRef.groupOf(apiVersion);
    }

    public ObjectRef ref(String name) {
        return new ObjectRef(group(), kind, name);
    }

    /** Returns whether the object is of this kind, in any version of its API. */
    public boolean describes(ObjectRef object) {
        return object.is(group(), kind);
    }

    /** Returns an object of this type that has only a name. */
    public KubernetesObject named(String name) {
        return KubernetesObject.named(apiVersion, kind, name);
    }

    private static ResourceType rbac(String kind) {
        return new ResourceType("rbac.authorization.k8s.io/v1", kind);
    }
}
