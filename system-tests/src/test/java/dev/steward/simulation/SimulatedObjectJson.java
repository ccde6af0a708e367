package dev.steward.simulation;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.KubernetesObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Renders a simulated object as the JSON that the API server would send. */
final class SimulatedObjectJson {
    static final String FINALIZER = "example.com/hold";

    private SimulatedObjectJson() {}

    static KubernetesObject of(SimulatedObject object) {
        KubernetesObject json = object.manifest.withAll(metadata(object), "metadata");
        return switch (object.key.kind()) {
            case STATEFUL_SET -> statefulSet(object, json);
            case POD -> pod(object, json);
            case CLAIM -> claim(object, json);
            case VOLUME -> volume(object, json);
            case QUOTA ->
                json.with(
                        object.ready ? Map.of("hard", object.enforcedQuota, "used", noUsage(object)) : null, "status");
            case EVENT -> failedCreate(object, json);
            default -> json;
        };
    }

    static String uid(SimulatedObject object) {
        return "uid-" + object.uid;
    }

    private static Map<String, String> noUsage(SimulatedObject quota) {
        return quota.enforcedQuota.keySet().stream().collect(toMap(resource -> resource, _ -> "0"));
    }

    private static Map<String, Object> metadata(SimulatedObject object) {
        var metadata = new LinkedHashMap<String, Object>();
        metadata.put("uid", uid(object));
        metadata.put("generation", object.generation);
        metadata.put("resourceVersion", Long.toString(object.resourceVersion));
        metadata.put("creationTimestamp", String.valueOf(object.createdAt));
        if (object.terminating) {
            metadata.put("deletionTimestamp", String.valueOf(object.createdAt));
        }
        if (object.hasFinalizer) {
            metadata.put("finalizers", List.of(FINALIZER));
        }
        return metadata;
    }

    private static KubernetesObject statefulSet(SimulatedObject set, KubernetesObject json) {
        return set.template
                .writtenInto(json)
                .with(foreignManagedFields(set), "metadata", "managedFields")
                .with(set.replicas, "spec", "replicas")
                .with(
                        Map.of(
                                "observedGeneration", set.generation - (set.ready ? 0 : 1),
                                "updateRevision", set.template.revision(),
                                "replicas", set.podCounts.present(),
                                "updatedReplicas", set.podCounts.updated(),
                                "readyReplicas", set.podCounts.ready(),
                                "availableReplicas", set.podCounts.ready()),
                        "status");
    }

    private static List<Map<String, Object>> foreignManagedFields(SimulatedObject set) {
        var entries = new ArrayList<Map<String, Object>>();
        Map<String, Object> edits = set.template.fieldSetOfEdits(set.appliedTemplate, set.foreignVariables);
        if (!edits.isEmpty()) {
            entries.add(Map.of("manager", DriftInjector.PERSON, "fieldsV1", edits));
        }
        if (set.scaledBy != null) {
            entries.add(Map.of("manager", set.scaledBy, "fieldsV1", Map.of("f:spec", Map.of("f:replicas", Map.of()))));
        }
        return entries;
    }

    private static KubernetesObject pod(SimulatedObject pod, KubernetesObject json) {
        String claim = pod.parent.claimName(pod.ordinal);
        Map<String, Object> owner = Map.of(
                "apiVersion",
                "apps/v1",
                "kind",
                "StatefulSet",
                "name",
                pod.parent.key.name(),
                "uid",
                uid(pod.parent),
                "controller",
                true);
        return json.with(pod.template.revision(), "metadata", "labels", "controller-revision-hash")
                .with(List.of(owner), "metadata", "ownerReferences")
                .with(
                        claim == null ? null : List.of(Map.of("persistentVolumeClaim", Map.of("claimName", claim))),
                        "spec",
                        "volumes")
                .with(pod.ready ? "192.0.2.1" : null, "status", "podIP")
                .with(List.of(Map.of("type", "Ready", "status", pod.ready)), "status", "conditions");
    }

    private static KubernetesObject claim(SimulatedObject claim, KubernetesObject json) {
        return json.with(claim.ready ? "volume-" + claim.uid : null, "spec", "volumeName")
                .with(
                        Map.of("phase", claim.ready ? "Bound" : "Pending", "capacity", Map.of("storage", "1Gi")),
                        "status");
    }

    private static KubernetesObject volume(SimulatedObject volume, KubernetesObject json) {
        SimulatedObject claim = volume.parent;
        return json.with(
                Map.of(
                        "persistentVolumeReclaimPolicy",
                        volume.retained ? "Retain" : "Delete",
                        "claimRef",
                        Map.of("namespace", claim.key.namespace(), "name", claim.key.name(), "uid", uid(claim))),
                "spec");
    }

    private static KubernetesObject failedCreate(SimulatedObject event, KubernetesObject json) {
        SimulatedObject set = event.parent;
        return json.with("Warning", "type")
                .with("FailedCreate", "reason")
                .with("exceeded quota", "message")
                .with(event.createdAt.toString(), "lastTimestamp")
                .with(
                        Map.of("apiVersion", "apps/v1", "kind", "StatefulSet", "name", set.key.name(), "uid", uid(set)),
                        "involvedObject");
    }
}
