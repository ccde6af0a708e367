package dev.steward.provisioner.application.render;

import dev.steward.events.spec.Constraints;
import dev.steward.events.spec.Container;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.Port;
import dev.steward.events.spec.SecretKey;
import dev.steward.events.spec.Specification;
import dev.steward.events.spec.Storage;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.provisioner.application.rules.DesiredApplication;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pod that each unit runs. Any change to what this renders restarts the pods of running applications. */
record UnitPodTemplate(DesiredApplication application, Specification specification, Map<String, String> podLabels) {
    Map<String, Object> render() {
        String token = specification.restartToken();
        var metadata = new JsonObjectBuilder()
                .put("labels", podLabels)
                .put("annotations", token == null ? null : Map.of(WorkloadKindHandler.RESTART_TOKEN, token));
        var pod = new JsonObjectBuilder()
                .put("serviceAccountName", application.name().value())
                .put("automountServiceAccountToken", true)
                .put(
                        "containers",
                        specification.containers().stream().map(this::container).toList())
                .put(
                        "imagePullSecrets",
                        specification.imagePullSecrets().stream()
                                .map(name -> Map.of("name", name))
                                .toList());
        Optional.ofNullable(specification.constraints()).ifPresent(constraints -> place(pod, constraints));
        var merged = new KubernetesObject(PodTemplateOverlay.merge(
                Map.of("metadata", metadata.build(), "spec", pod.build()), specification.podTemplate()));
        KubernetesObject ordered = mapItems(merged, UnitPodTemplate::withOrderedVariables, "spec", "containers");
        return withStorageMounts(withStorageMounts(ordered, "containers"), "initContainers")
                .json();
    }

    private static KubernetesObject withOrderedVariables(KubernetesObject container) {
        return container.at("env").value() instanceof List<?> variables
                ? container.with(EnvVarOrder.definedBeforeUse(variables), "env")
                : container;
    }

    private Map<String, Object> container(Container stated) {
        Stream<Map<String, ?>> fromSecrets = new TreeMap<>(stated.envFromSecrets())
                .entrySet().stream().map(variable -> secretVariable(variable.getKey(), variable.getValue()));
        Stream<Map<String, ?>> plain = stated.env().entrySet().stream()
                .map(variable -> Map.of("name", variable.getKey(), "value", variable.getValue()));
        return new JsonObjectBuilder()
                .put("name", stated.name())
                .put("image", stated.image())
                .put("command", stated.command())
                .put("args", stated.args())
                .put(
                        "envFrom",
                        List.of(Map.of("secretRef", Map.of("name", ResourceNames.configSecret(application.name())))))
                .put("env", Stream.concat(fromSecrets, plain).toList())
                .put("ports", containerPorts(stated))
                .put(
                        "volumeMounts",
                        new TreeMap<>(stated.mounts())
                                .entrySet().stream()
                                        .map(mount ->
                                                Map.of("name", volumeOf(mount.getKey()), "mountPath", mount.getValue()))
                                        .toList())
                .put("resources", stated.resources())
                .put("livenessProbe", stated.livenessProbe())
                .put("readinessProbe", stated.readinessProbe())
                .put("startupProbe", stated.startupProbe())
                .build();
    }

    /** Gives the mounts that name a {@code storage} the name of its volume, unless the pod has a volume of that name. */
    private KubernetesObject withStorageMounts(KubernetesObject template, String list) {
        Set<String> storage =
                specification.storage().stream().map(Storage::name).collect(Collectors.toCollection(HashSet::new));
        template.at("spec")
                .each("volumes")
                .forEach(volume -> volume.text("name").ifPresent(storage::remove));
        if (storage.isEmpty() || !template.at("spec").has(list)) {
            return template;
        }
        UnaryOperator<KubernetesObject> rename = mount -> mount.at()
                .text("name")
                .filter(storage::contains)
                .map(name -> mount.with(volumeOf(name), "name"))
                .orElse(mount);
        return mapItems(template, container -> mapItems(container, rename, "volumeMounts"), "spec", list);
    }

    private String volumeOf(String storage) {
        return ResourceNames.claimTemplate(application.name(), storage);
    }

    private static KubernetesObject mapItems(
            KubernetesObject parent, UnaryOperator<KubernetesObject> change, String... path) {
        return parent.at(path).value() instanceof List<?> items
                ? parent.with(
                        items.stream()
                                .map(item -> change.apply(new KubernetesObject(new JsonView(item).fields()))
                                        .json())
                                .toList(),
                        path)
                : parent;
    }

    private static Map<String, ?> secretVariable(String name, SecretKey source) {
        return Map.of(
                "name",
                name,
                "valueFrom",
                Map.of("secretKeyRef", Map.of("name", source.secret(), "key", source.key())));
    }

    /** Two of the Service's ports may lead to one of these. */
    private static List<Map<String, Object>> containerPorts(Container stated) {
        var ports = new LinkedHashMap<String, Map<String, Object>>();
        for (Port port : stated.ports()) {
            Map<String, Object> rendered = new JsonObjectBuilder()
                    .put("containerPort", port.containerPort())
                    .put("protocol", port.protocolOrTcp())
                    .put("name", port.name())
                    .build();
            ports.merge(
                    port.containerPort() + port.protocolOrTcp(),
                    rendered,
                    (first, next) -> first.containsKey("name") ? first : next);
        }
        return List.copyOf(ports.values());
    }

    private static void place(JsonObjectBuilder pod, Constraints constraints) {
        String arch = constraints.arch();
        if (arch != null) {
            pod.put("nodeSelector", Map.of("kubernetes.io/arch", arch.equals("ppc64el") ? "ppc64le" : arch));
        }
        if (!constraints.zones().isEmpty()) {
            var inZones = Map.of("key", "topology.kubernetes.io/zone", "operator", "In", "values", constraints.zones());
            var required = Map.of("nodeSelectorTerms", List.of(Map.of("matchExpressions", List.of(inZones))));
            pod.put(
                    "affinity",
                    Map.of("nodeAffinity", Map.of("requiredDuringSchedulingIgnoredDuringExecution", required)));
        }
    }
}
