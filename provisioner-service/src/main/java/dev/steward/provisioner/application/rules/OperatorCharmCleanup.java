package dev.steward.provisioner.application.rules;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.StatefulSetKindHandler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Deletes the objects that Juju made for an old charm, which ran in an operator pod beside the workload. */
final class OperatorCharmCleanup {
    private static final Set<String> WORKLOADS = Set.of("StatefulSet", "Deployment", "DaemonSet");
    private static final Duration RECHECK = Duration.ofSeconds(1);

    private OperatorCharmCleanup() {}

    static Optional<ApplicationPlan> plan(ObservedApplication observed) {
        List<KubernetesObject> legacy = observed.legacy();
        int turn = legacy.stream()
                .mapToInt(object -> turn(object, observed.name()))
                .min()
                .orElse(0);
        List<KubernetesObject> due = legacy.stream()
                .filter(object -> turn(object, observed.name()) == turn)
                .toList();
        return legacy.stream()
                .filter(object -> !StatefulSetKindHandler.keepsClaims(object))
                .findFirst()
                .map(object -> ApplicationPlan.report(Condition.waiting(
                                Reason.LEGACY_REMAINS,
                                "Juju's " + object + " must go, and its retention policy would delete its claims")
                        .withStatus(Status.BLOCKED)
                        .polled()))
                .or(() -> ApplicationPlan.writeAny(due.stream()
                        .filter(object -> !object.isTerminating())
                        .map(object -> new ApplicationWriteAction.DeleteLegacy(object.ref()))))
                .or(() -> due.stream()
                        .findFirst()
                        .map(object -> ApplicationPlan.report(
                                Condition.waiting(Reason.LEGACY_REMAINS, "Waiting for Juju's " + object + " to go")
                                        .recheckWithin(RECHECK))));
    }

    /** The workload is deleted first. The operator is deleted last, because Steward detects an old charm by it. */
    private static int turn(KubernetesObject object, ApplicationName application) {
        if (!WORKLOADS.contains(object.kind())) {
            return 1;
        }
        return object.name().equals(application.value()) ? 0 : 2;
    }
}
