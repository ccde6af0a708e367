package dev.steward.undertaker.model.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.internal.ModelWorkloads.GuardRailStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.GuardRails;
import java.util.List;

/** Tells from the provisioner's message whether the guard rails of a model that has its namespace are in force. */
record ModelGuardRailRules(ModelLifecyclePlanningContext context) {
    ModelCondition condition() {
        ModelCreated created = requireNonNull(context.events().created());
        if (!context.provisionerDeployed()) {
            return available(
                    created.guardRails().equals(GuardRails.NONE)
                            ? ""
                            : "The guard rails are not in force, because no provisioner is deployed to apply them");
        }
        ModelWorkloads workloads = context.events().workloads();
        GuardRailStatus guardRails = workloads == null ? null : workloads.guardRails();
        if (workloads == null
                || workloads.namespace() != ModelWorkloads.Namespace.READY
                || guardRails == null
                || guardRails.createdVersion() < created.version()) {
            return ModelCondition.awaitingProvisioner(Reason.GUARD_RAILS_PENDING, "put the guard rails in force")
                    .withSentence(workloads == null ? "" : workloads.message());
        }
        // The provisioner has a message about a ready namespace only if it cannot repair it.
        return guardRails.reason() == null ? available(workloads.message()) : notInForce(guardRails);
    }

    private static ModelCondition available(String message) {
        return ModelCondition.settled(Status.AVAILABLE).withSentence(message);
    }

    private static ModelCondition notInForce(GuardRailStatus guardRails) {
        Reason reason = Reason.of(guardRails.reason()).orElse(Reason.GUARD_RAILS_PENDING);
        Status status =
                reason == Reason.NAME_TAKEN || reason == Reason.CLUSTER_REFUSED ? Status.BLOCKED : Status.WAITING;
        return new ModelCondition(status, reason, guardRails.message(), List.of());
    }
}
