package dev.steward.provisioner.application;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.Action;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.application.rules.PasswordHistory;
import dev.steward.provisioner.application.rules.Plan;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Asks Kubernetes whether it would take all of a change, and the pods that follow from it. */
final class DryRunCheck {
    /** A write to one generation of an object. A workload's status changes often, and that calls for no second dry run. */
    record PassedWrite(Action action, long generation) {}

    private final ClusterWriter writer;
    private final ObservedApplication observed;
    private final PodAdmissionCheck admission;
    private final Map<ObjectRef, KubernetesObject> rearranged = new HashMap<>();

    DryRunCheck(ClusterWriter writer, ClusterApi cluster, ObservedApplication observed) {
        this.writer = writer;
        this.observed = observed;
        this.admission = new PodAdmissionCheck(writer, cluster, observed);
    }

    /** Returns the first refusal, if the plan calls for a dry run. */
    Optional<WriteFailure> tryOut(Plan.Write plan, Set<PassedWrite> passedDryRun) {
        if (!plan.dryRunFirst()
                || plan.actions().stream().map(this::asPassedWrite).allMatch(passedDryRun::contains)) {
            return Optional.empty();
        }
        boolean makesRoom = plan.actions().stream().anyMatch(Action.Delete.class::isInstance);
        var results = new HashMap<ObjectRef, KubernetesObject>();
        Optional<WriteFailure> failure = WriteFailure.firstAmong(
                        plan.actions(),
                        action -> tryOut(action, makesRoom).ifPresent(result -> results.put(action.object(), result)))
                .or(() -> admission.refusal(results).map(WriteFailure.PodsRefused::new));
        if (failure.isEmpty()) {
            plan.actions().stream().map(this::asPassedWrite).forEach(passedDryRun::add);
        }
        return failure;
    }

    /** A dry run may have to change who owns which field, and the real write then names the resulting version. */
    KubernetesObject current(ObservedObject object) {
        return rearranged.getOrDefault(object.ref(), requireNonNull(object.live()));
    }

    private PassedWrite asPassedWrite(Action action) {
        return new PassedWrite(
                action,
                observed.object(action.object())
                        .flatMap(ObservedObject::ours)
                        .map(live -> live.at("metadata").number(0, "generation"))
                        .orElse(0L));
    }

    private Optional<KubernetesObject> tryOut(Action action, boolean makesRoom) {
        ObservedObject object = observed.object(action.object()).orElseThrow();
        return switch (action) {
            case Action.Put _ -> dryRunPut(object, makesRoom);
            case Action.RestartPods(var _, String mark) ->
                Optional.of(PasswordHistory.restarting(current(object), mark));
            default -> Optional.empty();
        };
    }

    /** Returns what an update would make of the object. */
    private Optional<KubernetesObject> dryRunPut(ObservedObject object, boolean makesRoom) {
        try {
            if (object.live() == null || object.needsReplacement()) {
                writer.dryRunCreate(object.manifest());
            } else {
                GuardedWriter.Applied applied = writer.dryRunApply(object.asUpdate(object.manifest()), current(object));
                rearranged.put(object.ref(), applied.before());
                return Optional.of(applied.after());
            }
        } catch (ClusterException e) {
            // The server finds these faults only after validation and admission, and the change itself removes them.
            boolean expected = (e.isAlreadyExists() && object.needsReplacement())
                    || (e.getMessage().contains("port is already allocated") && makesRoom)
                    || namesRoleToBeCreated(object, e);
            if (!expected) {
                throw e;
            }
        }
        return Optional.empty();
    }

    private boolean namesRoleToBeCreated(ObservedObject binding, ClusterException failure) {
        return failure.kind() == ClusterException.Kind.STALE
                && !failure.isAlreadyExists()
                && binding.manifest()
                        .at("roleRef")
                        .text("name")
                        .flatMap(role -> observed.object(ResourceType.ROLE.ref(role)))
                        .filter(role -> role.live() == null)
                        .isPresent();
    }
}
