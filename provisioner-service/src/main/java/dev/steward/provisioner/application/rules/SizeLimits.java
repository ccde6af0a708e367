package dev.steward.provisioner.application.rules;

import dev.steward.events.Limits;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.Reason;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Limits the pods and claims of one application. No single event shows these totals, as the scale may come apart. */
final class SizeLimits {
    private SizeLimits() {}

    static Optional<Condition> exceeded(ObservedApplication observed) {
        return exceeded("pods", sumOverPods(observed, _ -> 1), Limits.PODS)
                .or(() -> exceeded(
                        "claims, counted for each pod", sumOverPods(observed, SizeLimits::claimsOfPod), Limits.CLAIMS));
    }

    private static Optional<Condition> exceeded(String what, long count, int limit) {
        return count <= limit
                ? Optional.empty()
                : Optional.of(Reason.TOO_LARGE.because("The application would have " + count + " " + what
                        + ", and the limit is " + limit + ". Lower its scale, or split it into several applications"));
    }

    private static long sumOverPods(ObservedApplication observed, ToLongFunction<ObservedObject> ofOnePod) {
        return observed.objects().stream()
                .filter(object -> object.replicas().isPresent())
                .mapToLong(workload -> workload.targetReplicas() * ofOnePod.applyAsLong(workload))
                .sum();
    }

    /** While a change is held back, a higher scale makes pods from the live workload. */
    private static long claimsOfPod(ObservedObject workload) {
        return Stream.concat(Stream.of(workload.manifest()), workload.ours().stream())
                .mapToLong(SizeLimits::claimsIn)
                .max()
                .orElseThrow();
    }

    private static long claimsIn(KubernetesObject workload) {
        return workload.at("spec").each("volumeClaimTemplates").count()
                + workload.at("spec", "template", "spec")
                        .each("volumes", "persistentVolumeClaim")
                        .count();
    }
}
