package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Says whether a quota has room for a rollout. A full quota may have it, because each old pod frees its share. */
public final class QuotaRules {
    private static final Pattern EXCEEDED = Pattern.compile("exceeded quota: ([^,]+), requested: (\\S+), used: ");

    private QuotaRules() {}

    /** Returns whether Kubernetes refused a pod only because a quota has no room for one more. */
    public static boolean isFull(String refusal) {
        return EXCEEDED.matcher(refusal).find();
    }

    /**
     * Returns why the quota would refuse one of the pods that replace the present ones.
     *
     * @param refusal what Kubernetes said of one more such pod, or the empty text
     * @param replaced how many of the present pods get a successor
     */
    public static Optional<String> shortage(
            KubernetesObject quota, String refusal, PodUsage next, List<PodUsage> present, long replaced) {
        Map<String, BigDecimal> requested = requestedOf(quota, refusal);
        boolean isScoped = quota.at("spec").has("scopes") || quota.at("spec").has("scopeSelector");
        if (isScoped && requested.isEmpty()) {
            return Optional.empty();
        }
        Map<String, BigDecimal> used = PodUsage.amounts(quota.at("status", "used"));
        for (var limit : PodUsage.amounts(quota.at("status", "hard")).entrySet()) {
            String resource = limit.getKey();
            BigDecimal each = requested.getOrDefault(resource, next.of(resource));
            List<BigDecimal> shares =
                    present.stream().map(pod -> pod.of(resource)).toList();
            BigDecimal inUse = used.getOrDefault(resource, BigDecimal.ZERO);
            BigDecimal afterTheFirst = inUse.subtract(shares.stream().reduce(BigDecimal.ZERO, BigDecimal::max))
                    .add(each);
            BigDecimal afterTheLast = inUse.subtract(shares.stream().reduce(BigDecimal.ZERO, BigDecimal::add))
                    .add(each.multiply(BigDecimal.valueOf(replaced)));
            BigDecimal needed = afterTheFirst.max(afterTheLast);
            if (each.signum() > 0 && needed.compareTo(limit.getValue()) > 0) {
                return Optional.of("they would exceed the quota " + quota.name() + ", which limits " + resource + " to "
                        + quota.at("status", "hard").text(resource).orElseThrow() + " where "
                        + needed.stripTrailingZeros().toPlainString() + " would be needed");
            }
        }
        return Optional.empty();
    }

    /** A refusal's amounts include the defaults of a LimitRange, and show that a quota's scope covers the pod. */
    private static Map<String, BigDecimal> requestedOf(KubernetesObject quota, String refusal) {
        Matcher exceeded = EXCEEDED.matcher(refusal);
        if (!exceeded.find() || !exceeded.group(1).equals(quota.name())) {
            return Map.of();
        }
        return PodUsage.amounts(new JsonView(Stream.of(exceeded.group(2).split(",", -1))
                .map(pair -> pair.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> pair[pair.length - 1]))));
    }
}
