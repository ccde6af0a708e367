package dev.steward.provisioner.model.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceType;
import dev.steward.kubernetes.StewardLabels;
import java.util.List;
import java.util.Map;

/** Says which traffic the network policies of an isolated model admit. None of them restricts egress. */
public final class NetworkPolicyRules {
    public static final String ISOLATION = "steward-isolation";

    private static final Map<String, Object> ALL_PODS = Map.of();

    private static final Map<String, Object> NO_MODEL =
            Map.of("matchExpressions", List.of(Map.of("key", StewardLabels.MODEL_UUID, "operator", "DoesNotExist")));

    private static final Map<String, Object> FROM_OWN_MODEL_OR_NONE =
            Map.of("from", List.of(Map.of("podSelector", ALL_PODS), Map.of("namespaceSelector", NO_MODEL)));

    private NetworkPolicyRules() {}

    /**
     * Returns whether the Service takes traffic from outside for pods that it selects. In a policy, an empty selector would
     * mean all pods, and an empty list all ports.
     */
    public static boolean isExposed(KubernetesObject service) {
        JsonView spec = service.at("spec");
        return ResourceType.SERVICE.describes(service.ref())
                && (spec.is("NodePort", "type") || spec.is("LoadBalancer", "type"))
                && spec.has("selector")
                && spec.has("ports");
    }

    public static String exposureName(String service) {
        return "steward-expose-" + service;
    }

    /**
     * Returns the {@code spec} of the policy that follows an exposed Service. A policy isolates the pods that it selects,
     * so this one repeats the isolation's rule, and cuts nobody off while it is the only one.
     */
    public static Map<String, Object> exposure(KubernetesObject service) {
        List<Map<String, Object>> ports = service.at("spec")
                .each("ports")
                .map(port -> Map.of(
                        "protocol",
                        port.text("protocol").orElse("TCP"),
                        "port",
                        requireNonNull(port.at(port.has("targetPort") ? "targetPort" : "port")
                                .value())))
                .distinct()
                .toList();
        return ingress(
                Map.of("matchLabels", service.at("spec", "selector").fields()),
                List.of(Map.of("ports", ports), FROM_OWN_MODEL_OR_NONE));
    }

    /** Returns the {@code spec} of the policy that keeps other models out. */
    static Map<String, Object> isolation() {
        return ingress(ALL_PODS, List.of(FROM_OWN_MODEL_OR_NONE));
    }

    private static Map<String, Object> ingress(Map<String, Object> pods, List<Map<String, Object>> rules) {
        return Map.of("podSelector", pods, "policyTypes", List.of("Ingress"), "ingress", rules);
    }
}
