package dev.steward.provisioner.kinds;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

final class ServiceKindHandler extends KindHandler {
    private static final ResourceMatcher MATCHER =
            new ResourceMatcher(UnaryOperator.identity(), List.of(List.of("spec", "selector")));

    ServiceKindHandler() {
        super(ResourceType.SERVICE, ApplyOrder.NETWORK);
    }

    @Override
    public ResourceMatcher matcher() {
        return MATCHER;
    }

    /**
     * Two ports with one number and different protocols share a node port. On an update the server keeps node ports by name, and
     * fails if both ports now have the same protocol. Stating the node port for the first makes it allocate a new one for the second.
     */
    @Override
    public KubernetesObject forUpdate(KubernetesObject desired, KubernetesObject live) {
        if (!desired.at("spec").is("NodePort", "type") && !desired.at("spec").is("LoadBalancer", "type")) {
            return desired;
        }
        var allocated = new HashMap<Optional<String>, Object>();
        live.at("spec")
                .each("ports")
                .forEach(port ->
                        allocated.put(port.text("name"), port.at("nodePort").value()));
        List<Map<String, Object>> ports = new ArrayList<>();
        var heirs = new HashMap<List<Object>, Integer>();
        for (JsonView port : desired.at("spec").each("ports").toList()) {
            Object nodePort = port.has("nodePort") ? null : allocated.get(port.text("name"));
            ports.add(port.fields());
            Integer first = nodePort == null
                    ? null
                    : heirs.putIfAbsent(List.of(nodePort, port.text("protocol").orElse("TCP")), ports.size() - 1);
            if (first != null) {
                ports.set(
                        first,
                        new KubernetesObject(ports.get(first))
                                .with(nodePort, "nodePort")
                                .json());
            }
        }
        return desired.with(ports, "spec", "ports");
    }

    /** An update that leaves out {@code clusterIP: None} is accepted, and the Service stays headless. */
    @Override
    public Optional<String> immutableChange(KubernetesObject desired, KubernetesObject live) {
        if (Stream.of(desired, live).anyMatch(service -> service.at("spec").is("ExternalName", "type"))) {
            return Optional.empty();
        }
        return isHeadless(desired) == isHeadless(live)
                ? firstChanged(desired, live, "spec.clusterIP")
                : Optional.of("spec.clusterIP");
    }

    /** A Service that is renamed keeps its node ports. */
    @Override
    public boolean mustBeDeletedFirst(KubernetesObject obsolete, KubernetesObject desired) {
        Set<JsonView> held = obsolete.at("spec").each("ports", "nodePort").collect(toSet());
        return desired.at("spec").each("ports", "nodePort").anyMatch(held::contains);
    }

    /** With these fields a Service could capture the traffic that the whole cluster sends to any address. */
    @Override
    public Stream<String> forbiddenFields(KubernetesObject stated) {
        return stated.at("spec").has("externalIPs") ? Stream.of("spec.externalIPs") : Stream.empty();
    }

    @Override
    public Optional<String> reservedBecause(String name) {
        return name.equals("kubernetes")
                ? Optional.of("it would replace the API server's address in every pod of the model")
                : Optional.empty();
    }

    @Override
    public Stream<String> externalAddresses(KubernetesObject live) {
        return loadBalancerAddresses(live);
    }

    private static boolean isHeadless(KubernetesObject service) {
        return Stream.concat(
                        service.at("spec").each("clusterIP"), service.at("spec").each("clusterIPs"))
                .anyMatch(address -> address.is("None"));
    }
}
