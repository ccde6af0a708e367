package dev.steward.provisioner.application.rules;

import dev.steward.events.EventLimits;
import dev.steward.events.codec.Json;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.Condition;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Limits the pods and claims of one application. No single event shows these totals, because the scale may come in an
 * event of its own.
 */
final class ApplicationSizeLimits {
    private ApplicationSizeLimits() {}

    static Optional<Condition> exceeded(ObservedApplication observed) {
        long claims = sumOverPods(observed, ApplicationSizeLimits::claimsIn);
        return exceeded("pods", sumOverPods(observed, _ -> 1), EventLimits.PODS)
                .or(() -> exceeded("claims, counted for each pod", claims, EventLimits.CLAIMS))
                .or(() -> exceeded(
                        "bytes in its claims",
                        sumOverPods(observed, ApplicationSizeLimits::claimBytesIn),
                        EventLimits.CLAIM_BYTES));
    }

    private static Optional<Condition> exceeded(String what, long count, int limit) {
        return count <= limit
                ? Optional.empty()
                : Optional.of(Condition.blocked(
                        Reason.TOO_LARGE,
                        "The application would have " + count + " " + what + ", and the limit is " + limit
                                + ". Lower its scale, or split it into several applications"));
    }

    /** While a change is held back, a higher scale makes pods from the live workload, so the larger of the two counts. */
    private static long sumOverPods(ObservedApplication observed, ToLongFunction<JsonView> ofOnePod) {
        return observed.objects().stream()
                .filter(ObservedObject::isDesired)
                .mapToLong(object -> podsOf(object)
                        * Stream.concat(Stream.of(object.manifest()), object.ours().stream())
                                .map(ApplicationSizeLimits::specOf)
                                .mapToLong(ofOnePod)
                                .max()
                                .orElseThrow())
                .sum();
    }

    private static long podsOf(ObservedObject object) {
        if (object.replicas().isPresent()) {
            return object.targetReplicas();
        }
        return object.kind().podTemplates(object.manifest()).isEmpty()
                ? 0
                : Math.clamp(specOf(object.manifest()).number(1, "parallelism"), 0, Integer.MAX_VALUE);
    }

    private static JsonView specOf(KubernetesObject workload) {
        return workload.at("spec").has("jobTemplate")
                ? workload.at("spec", "jobTemplate", "spec")
                : workload.at("spec");
    }

    private static long claimsIn(JsonView spec) {
        return claimTemplatesIn(spec).count()
                + spec.each("template", "spec", "volumes", "persistentVolumeClaim")
                        .count();
    }

    private static long claimBytesIn(JsonView spec) {
        return claimTemplatesIn(spec)
                .mapToLong(template -> Json.bytes(template.fields()))
                .sum();
    }

    private static Stream<JsonView> claimTemplatesIn(JsonView spec) {
        return Stream.concat(
                spec.each("volumeClaimTemplates"),
                spec.each("template", "spec", "volumes", "ephemeral", "volumeClaimTemplate"));
    }
}
