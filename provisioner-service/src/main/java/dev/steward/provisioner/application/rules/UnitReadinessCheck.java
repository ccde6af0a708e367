package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.Reason;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.StatefulSetKindHandler;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Decides whether the units are ready, and otherwise finds the most important cause. */
final class UnitReadinessCheck {
    private static final Condition NOT_YET_OBSERVED =
            Condition.waiting(Reason.UNITS_NOT_READY, "Waiting for Kubernetes to take up the StatefulSet");

    private UnitReadinessCheck() {}

    static Condition of(ObservedObject workload, ObservedApplication observed) {
        KubernetesObject live = workload.live();
        if (live == null || !WorkloadKindHandler.isObserved(live)) {
            return NOT_YET_OBSERVED;
        }
        int scale = workload.targetReplicas();
        List<ObservedPod> staying =
                observed.units().stream().filter(pod -> pod.ordinal() < scale).toList();
        Set<Integer> done = staying.stream()
                .filter(pod -> pod.isReady() && StatefulSetKindHandler.isUpToDate(pod, live))
                .map(ObservedPod::ordinal)
                .collect(toSet());
        List<Integer> awaited = IntStream.range(0, scale)
                .filter(ordinal -> !done.contains(ordinal))
                .boxed()
                .toList();
        List<Integer> departing = observed.units().stream()
                .map(ObservedPod::ordinal)
                .filter(ordinal -> ordinal >= scale)
                .toList();
        if (!awaited.isEmpty()) {
            return new PodDiagnosis(workload, staying, observed)
                    .cause()
                    .orElse(Condition.waiting(
                            Reason.UNITS_NOT_READY, "Waiting for unit " + StatusMessagePhrases.listed(awaited)));
        }
        if (!departing.isEmpty()) {
            return Condition.waiting(
                    Reason.UNITS_DEPARTING, "Waiting for unit " + StatusMessagePhrases.listed(departing) + " to go");
        }
        // The cached pods may be older than Steward's last write. The StatefulSet's status cannot be.
        JsonView status = live.at("status");
        return Stream.of("replicas", "updatedReplicas", "readyReplicas")
                        .allMatch(count -> status.number(0, count) == scale)
                ? Condition.ACTIVE
                : NOT_YET_OBSERVED;
    }
}
