package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Checks whether a ResourceQuota has room for a rollout. Even a full quota may have room, because each old pod frees
 * its share.
 */
public final class ResourceQuotaRules {
    private static final Pattern EXCEEDED = Pattern.compile("exceeded quota: [^,]+, requested: (\\S+), used: ");

    /**
     * One workload's pods before and after the change.
     *
     * @param each what a pod uses after the change
     * @param isRolling the change replaces pods that are ready
     */
    public record Demand(List<PodQuotaUsage> present, PodQuotaUsage each, long wanted, boolean isRolling) {}

    private ResourceQuotaRules() {}

    /** Returns whether Kubernetes refused a pod only because a quota has no room for one more. */
    public static boolean isFull(String refusal) {
        return EXCEEDED.matcher(refusal).find();
    }

    /** A pod that was refused lacks the defaults of a LimitRange, but the amounts in the refusal have them. */
    public static PodQuotaUsage usageOf(KubernetesObject pod, String refusal) {
        Matcher exceeded = EXCEEDED.matcher(refusal);
        return exceeded.find()
                ? PodQuotaUsage.of(pod)
                        .with(PodQuotaUsage.amounts(new JsonView(
                                Stream.of(exceeded.group(1).split(",", -1))
                                        .map(pair -> pair.split("=", 2))
                                        .collect(toMap(pair -> pair[0], pair -> pair[pair.length - 1])))))
                : PodQuotaUsage.of(pod);
    }

    /** Returns why the quota would refuse one of the pods that replace the present ones. */
    public static Optional<String> shortage(KubernetesObject quota, List<Demand> demands) {
        Map<String, BigDecimal> used = PodQuotaUsage.amounts(quota.at("status", "used"));
        for (var limit : PodQuotaUsage.amounts(quota.at("status", "hard")).entrySet()) {
            String resource = limit.getKey();
            BigDecimal needed = needed(
                    used.getOrDefault(resource, BigDecimal.ZERO),
                    limit.getValue(),
                    demands,
                    pod -> pod.isInScopeOf(quota) ? pod.of(resource) : BigDecimal.ZERO);
            if (needed.compareTo(limit.getValue()) > 0) {
                return Optional.of("they would exceed the quota " + quota.name() + ", which limits " + resource + " to "
                        + quota.at("status", "hard").text(resource).orElseThrow() + " where "
                        + needed.stripTrailingZeros().toPlainString() + " would be needed");
            }
        }
        return Optional.empty();
    }

    /** Returns the most that must be in use at once, or zero if no replacement needs the resource. */
    private static BigDecimal needed(
            BigDecimal used, BigDecimal limit, List<Demand> demands, Function<PodQuotaUsage, BigDecimal> share) {
        BigDecimal atTheEnd = used;
        BigDecimal onTheWay = BigDecimal.ZERO;
        boolean isNeeded = false;
        for (Demand demand : demands) {
            BigDecimal each = share.apply(demand.each());
            List<BigDecimal> present = demand.present().stream().map(share).toList();
            atTheEnd = atTheEnd.subtract(present.stream().reduce(BigDecimal.ZERO, BigDecimal::add))
                    .add(each.multiply(BigDecimal.valueOf(demand.wanted())));
            if (demand.isRolling() && each.signum() > 0 && demand.wanted() > 0) {
                isNeeded = true;
                // Under a quota that was lowered below what is in use, the first pod that goes may not come back.
                if (used.compareTo(limit) > 0 && demand.wanted() >= present.size()) {
                    onTheWay = onTheWay.max(used.subtract(present.stream().reduce(BigDecimal.ZERO, BigDecimal::max))
                            .add(each));
                }
            }
        }
        return isNeeded ? atTheEnd.max(onTheWay) : BigDecimal.ZERO;
    }
}
