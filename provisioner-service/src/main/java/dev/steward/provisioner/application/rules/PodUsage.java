package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a pod counts for under a ResourceQuota, by names such as {@code requests.cpu}. */
public record PodUsage(Map<String, BigDecimal> amounts) {
    private static final Set<String> COUNTS = Set.of("pods", "count/pods");

    public static PodUsage of(KubernetesObject pod) {
        JsonView spec = pod.at("spec");
        var running = new HashMap<String, BigDecimal>();
        var peak = new HashMap<String, BigDecimal>();
        // An init container runs beside the sidecars that come before it, and a sidecar runs on.
        spec.each("initContainers").forEach(container -> {
            Map<String, BigDecimal> meanwhile =
                    container.is("Always", "restartPolicy") ? running : new HashMap<>(running);
            stated(container).forEach((name, amount) -> meanwhile.merge(name, amount, BigDecimal::add));
            meanwhile.forEach((name, amount) -> peak.merge(name, amount, BigDecimal::max));
        });
        spec.each("containers")
                .forEach(container ->
                        stated(container).forEach((name, amount) -> running.merge(name, amount, BigDecimal::add)));
        running.forEach((name, amount) -> peak.merge(name, amount, BigDecimal::max));
        // What the pod states for itself stands in the place of its containers' sum.
        amounts(spec.at("resources", "limits")).forEach((name, amount) -> peak.put("limits." + name, amount));
        amounts(spec.at("resources", "requests")).forEach((name, amount) -> peak.put("requests." + name, amount));
        amounts(spec.at("overhead")).forEach((name, amount) -> {
            peak.merge("requests." + name, amount, BigDecimal::add);
            peak.computeIfPresent("limits." + name, (_, limit) -> limit.add(amount));
        });
        return new PodUsage(peak);
    }

    /** Returns the amount of a resource as a quota names it. There, {@code cpu} means {@code requests.cpu}. */
    BigDecimal of(String resource) {
        return COUNTS.contains(resource)
                ? BigDecimal.ONE
                : amounts.getOrDefault(resource, amounts.getOrDefault("requests." + resource, BigDecimal.ZERO));
    }

    public static Map<String, BigDecimal> amounts(JsonView quantities) {
        var amounts = new TreeMap<String, BigDecimal>();
        quantities
                .fields()
                .forEach((name, value) ->
                        ResourceMatcher.quantity(value).ifPresent(amount -> amounts.put(name, amount)));
        return amounts;
    }

    /** A container that has only a limit requests as much. */
    private static Map<String, BigDecimal> stated(JsonView container) {
        var stated = new HashMap<String, BigDecimal>();
        amounts(container.at("resources", "limits")).forEach((name, amount) -> {
            stated.put("limits." + name, amount);
            stated.put("requests." + name, amount);
        });
        amounts(container.at("resources", "requests"))
                .forEach((name, amount) -> stated.put("requests." + name, amount));
        return stated;
    }
}
