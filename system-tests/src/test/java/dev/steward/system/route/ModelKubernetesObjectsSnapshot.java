package dev.steward.system.route;

import static java.util.Map.entry;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.provisioner.model.rules.GuardRailMarkers;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.SharedSandbox;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The objects that carry a model's label, apart from its guard rails, read from the API server. The model's name and UUID are replaced by
 * placeholders, so that two models can be compared.
 */
record ModelKubernetesObjectsSnapshot(List<KubernetesObject> objects) {
    /** Maps each kind to the API path that lists it. */
    static final Map<String, String> KINDS = Map.ofEntries(
            entry("Deployment", "/apis/apps/v1/namespaces/%s/deployments"),
            entry("StatefulSet", "/apis/apps/v1/namespaces/%s/statefulsets"),
            entry("Job", "/apis/batch/v1/namespaces/%s/jobs"),
            entry("CronJob", "/apis/batch/v1/namespaces/%s/cronjobs"),
            entry("Service", "/api/v1/namespaces/%s/services"),
            entry("Ingress", "/apis/networking.k8s.io/v1/namespaces/%s/ingresses"),
            entry("ConfigMap", "/api/v1/namespaces/%s/configmaps"),
            entry("Secret", "/api/v1/namespaces/%s/secrets"),
            entry("ServiceAccount", "/api/v1/namespaces/%s/serviceaccounts"),
            entry("PersistentVolumeClaim", "/api/v1/namespaces/%s/persistentvolumeclaims"),
            entry("PodDisruptionBudget", "/apis/policy/v1/namespaces/%s/poddisruptionbudgets"),
            entry("HorizontalPodAutoscaler", "/apis/autoscaling/v2/namespaces/%s/horizontalpodautoscalers"),
            entry("NetworkPolicy", "/apis/networking.k8s.io/v1/namespaces/%s/networkpolicies"),
            entry("Role", "/apis/rbac.authorization.k8s.io/v1/namespaces/%s/roles"),
            entry("RoleBinding", "/apis/rbac.authorization.k8s.io/v1/namespaces/%s/rolebindings"),
            entry("ClusterRoleBinding", "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings"));

    /** Matches the paths whose values depend on when or where an object was created, and not on its specification. */
    private static final Pattern INCIDENTAL = Pattern.compile(String.join(
            "|",
            "\\w+ \\S+: (status|metadata/(uid|resourceVersion|generation|creationTimestamp|managedFields|finalizers))(/.*)?",
            // Steward's records of what it wrote depend on the namespace's name.
            "\\w+ \\S+: metadata/annotations/steward/(?!object|not-secret).*",
            "Deployment .*/deployment.kubernetes.io/revision",
            "Job .*controller-uid",
            "Secret app-application-config: data/JUJU_K8S_(MODEL|APPLICATION_PASSWORD)",
            "PersistentVolumeClaim \\S+: (spec/volumeName|metadata/annotations/.*kubernetes.io/.*)"));

    private static final Pattern ALLOCATED =
            Pattern.compile("Service .*/(clusterIP|clusterIPs/0|nodePort|healthCheckNodePort)");

    static ModelKubernetesObjectsSnapshot of(ModelDriver model) {
        return new ModelKubernetesObjectsSnapshot(
                KINDS.keySet().stream().flatMap(kind -> list(model, kind)).toList());
    }

    static Stream<KubernetesObject> list(ModelDriver model, String kind) {
        String path = KINDS.get(kind).replace("%s", model.name().value());
        String json = SharedSandbox.kubernetes()
                .raw(path + "?labelSelector=" + StewardLabels.MODEL_UUID + "%3D" + model.uuid())
                .replace(model.uuid().value(), "UUID")
                .replaceAll(model.name() + "(-app-\\w+)?", "MODEL");
        var list = new JsonView(Json.read(json, Map.class));
        return list.each("items")
                .map(item -> new KubernetesObject(item.fields())
                        .with(kind, "kind")
                        .with(list.at("apiVersion").value(), "apiVersion"))
                .filter(object -> !GuardRailMarkers.isGuardRail(
                        object.with(model.uuid().value(), "metadata", "labels", StewardLabels.MODEL_UUID)));
    }

    Optional<KubernetesObject> sameAs(KubernetesObject other) {
        return objects.stream()
                .filter(object -> object.uid().equals(other.uid()))
                .findFirst();
    }

    /**
     * Returns each value by its path, as in {@code Service web: spec/ports/0/port}.
     *
     * @param statedPorts the node ports that the specification sets. For any other node port, only its presence is
     *     compared.
     */
    Map<String, String> values(List<String> statedPorts) {
        var values = new TreeMap<String, String>();
        objects.forEach(
                object -> object.json().forEach((field, value) -> flatten(object + ": " + field, value, values)));
        values.keySet().removeIf(INCIDENTAL.asMatchPredicate());
        values.replaceAll((path, value) -> ALLOCATED.matcher(path).matches() && !value.equals("None")
                ? statedPorts.contains(value) ? "stated" : "allocated"
                : value);
        return values;
    }

    private static void flatten(String path, Object value, Map<String, String> into) {
        switch (value) {
            case Map<?, ?> fields
            when !fields.isEmpty() -> fields.forEach((name, field) -> flatten(path + "/" + name, field, into));
            case List<?> items
            when !items.isEmpty() -> {
                for (int i = 0; i < items.size(); i++) {
                    flatten(path + "/" + i, items.get(i), into);
                }
            }
            case null, default -> into.put(path, String.valueOf(value));
        }
    }
}
