package dev.steward.provisioner.application.rules;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.kubernetes.ResourceMatcher;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The resources that a ResourceQuota charges for one pod, by names such as {@code requests.cpu}. */
public record PodQuotaUsage(Map<String, BigDecimal> amounts, String priorityClass) {
    public static final PodQuotaUsage NONE = new PodQuotaUsage(Map.of(), "");

    private static final Set<String> COUNTS = Set.of("pods", "count/pods");

    public static PodQuotaUsage of(KubernetesObject pod) {
        JsonView spec = pod.at("spec");
        var running = new HashMap<String, BigDecimal>();
        var peak = new HashMap<String, BigDecimal>();
        // An init container runs beside the sidecars that come before it, and a sidecar keeps running.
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
        // Pod-level resources replace the sum over the containers.
        amounts(spec.at("resources", "limits")).forEach((name, amount) -> peak.put("limits." + name, amount));
        amounts(spec.at("resources", "requests")).forEach((name, amount) -> peak.put("requests." + name, amount));
        amounts(spec.at("overhead")).forEach((name, amount) -> {
            peak.merge("requests." + name, amount, BigDecimal::add);
            peak.computeIfPresent("limits." + name, (_, limit) -> limit.add(amount));
        });
        return new PodQuotaUsage(peak, spec.text("priorityClassName").orElse(""));
    }

    /** Returns the amount of a resource as a quota names it. There, {@code cpu} means {@code requests.cpu}. */
    BigDecimal of(String resource) {
        return COUNTS.contains(resource)
                ? BigDecimal.ONE
                : amounts.getOrDefault(resource, amounts.getOrDefault("requests." + resource, BigDecimal.ZERO));
    }

    /** Returns the usage with these amounts, which are named as in a quota. */
    PodQuotaUsage with(Map<String, BigDecimal> known) {
        var all = new HashMap<>(amounts);
        known.forEach((resource, amount) -> all.put(
                resource.startsWith("requests.") || resource.startsWith("limits.") ? resource : "requests." + resource,
                amount));
        return new PodQuotaUsage(all, priorityClass);
    }

    boolean isInScopeOf(KubernetesObject quota) {
        return quota.at("spec")
                        .each("scopes")
                        .allMatch(scope -> has(scope.text().orElse("")))
                && quota.at("spec").each("scopeSelector", "matchExpressions").allMatch(this::matches);
    }

    private boolean matches(JsonView expression) {
        boolean has = has(expression.text("scopeName").orElse(""));
        boolean isListed = has && expression.each("values").anyMatch(value -> value.is(priorityClass));
        return switch (expression.text("operator").orElse("")) {
            case "In" -> isListed;
            case "NotIn" -> !isListed;
            case "DoesNotExist" -> !has;
            default -> has;
        };
    }

    /** A workload's pod has no deadline, and so never counts as terminating. */
    private boolean has(String scope) {
        boolean isBestEffort = of("cpu").signum() == 0 && of("memory").signum() == 0;
        return switch (scope) {
            case "NotTerminating" -> true;
            case "BestEffort" -> isBestEffort;
            case "NotBestEffort" -> !isBestEffort;
            case "PriorityClass" -> !priorityClass.isEmpty();
            default -> false;
        };
    }

    static Map<String, BigDecimal> amounts(JsonView quantities) {
        var amounts = new TreeMap<String, BigDecimal>();
        quantities
                .fields()
                .forEach((name, value) ->
                        ResourceMatcher.quantity(value).ifPresent(amount -> amounts.put(name, amount)));
        return amounts;
    }

    /** If a container has only a limit, Kubernetes uses that as its request. */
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
