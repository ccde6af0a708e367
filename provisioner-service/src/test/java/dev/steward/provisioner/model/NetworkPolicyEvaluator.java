package dev.steward.provisioner.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.util.List;
import java.util.Map;

/**
 * Decides whether a connection is allowed, by the rules that Kubernetes documents for NetworkPolicy. A pod that no policy
 * selects takes anything. Otherwise any rule of any policy that selects it may admit the connection.
 */
record NetworkPolicyEvaluator(List<KubernetesObject> policies) {
    /** @param namespace null for a client outside the cluster */
    record Peer(String namespace, Map<String, String> namespaceLabels, Map<String, String> labels) {}

    /** @param name the name that the receiving container gives the port */
    record Port(String protocol, int number, String name) {}

    boolean allows(Peer from, Peer to, Port port) {
        List<KubernetesObject> selecting = selecting(to, "Ingress");
        return selecting.isEmpty()
                || selecting.stream()
                        .flatMap(policy -> policy.at("spec").each("ingress"))
                        .anyMatch(rule -> admitsPeer(rule, from, to.namespace()) && admitsPort(rule, port));
    }

    boolean restrictsEgressOf(Peer pod) {
        return !selecting(pod, "Egress").isEmpty();
    }

    private List<KubernetesObject> selecting(Peer pod, String direction) {
        return policies.stream()
                .filter(policy -> policy.namespace().equals(pod.namespace())
                        && policy.at("spec").each("policyTypes").anyMatch(type -> type.is(direction))
                        && selects(policy.at("spec", "podSelector"), pod.labels()))
                .toList();
    }

    private static boolean admitsPeer(JsonView rule, Peer from, String ownNamespace) {
        return !rule.has("from")
                || rule.each("from").anyMatch(peer -> {
                    assertThat(peer.fields()).isNotEmpty().doesNotContainKey("ipBlock");
                    JsonView namespaces = peer.at("namespaceSelector");
                    return from.namespace() != null
                            && selects(peer.at("podSelector"), from.labels())
                            && (namespaces.value() == null
                                    ? from.namespace().equals(ownNamespace)
                                    : selects(namespaces, from.namespaceLabels()));
                });
    }

    private static boolean admitsPort(JsonView rule, Port port) {
        return !rule.has("ports")
                || rule.each("ports")
                        .filter(item -> item.text("protocol").orElse("TCP").equals(port.protocol()))
                        .anyMatch(item -> !item.has("port")
                                || item.is(port.name(), "port")
                                || item.number(-1, "port") == port.number());
    }

    private static boolean selects(JsonView selector, Map<String, String> labels) {
        return labels.entrySet().containsAll(selector.at("matchLabels").fields().entrySet())
                && selector.each("matchExpressions").allMatch(expression -> {
                    boolean exists = labels.containsKey(expression.text("key").orElseThrow());
                    return switch (expression.text("operator").orElseThrow()) {
                        case "Exists" -> exists;
                        case "DoesNotExist" -> !exists;
                        default -> throw new AssertionError("The evaluator does not know this operator");
                    };
                });
    }
}
