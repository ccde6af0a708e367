package dev.steward.provisioner.application;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.AgentPasswordHistory;
import dev.steward.provisioner.application.rules.ApplicationPlan;
import dev.steward.provisioner.application.rules.ApplicationWriteAction;
import dev.steward.provisioner.application.rules.ObservedAdoption;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cluster.ClusterApi;
import dev.steward.provisioner.cluster.ClusterWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Asks Kubernetes whether it would accept every write of a change, and the pods that the change leads to. */
final class KubernetesDryRunValidator {
    /** A write that has passed for one generation of its object. A change of status keeps the generation, and needs no new dry run. */
    record PassedWrite(ApplicationWriteAction action, long generation) {}

    private final ClusterWriter writer;
    private final ObservedApplication observed;
    private final PodAdmissionCheck admission;
    private final Map<ObjectRef, KubernetesObject> withNewFieldOwners = new HashMap<>();

    KubernetesDryRunValidator(ClusterWriter writer, ClusterApi cluster, ObservedApplication observed) {
        this.writer = writer;
        this.observed = observed;
        this.admission = new PodAdmissionCheck(writer, cluster, observed);
    }

    /** Returns the first refusal, if the plan calls for a dry run. */
    Optional<KubernetesWriteFailure> run(ApplicationPlan.Write plan, Set<PassedWrite> passedDryRun) {
        if (!plan.dryRunFirst()
                || plan.actions().stream().map(this::asPassedWrite).allMatch(passedDryRun::contains)) {
            return Optional.empty();
        }
        if (plan.isAdoption()) {
            return dryRunAdoption();
        }
        boolean makesRoom = plan.actions().stream().anyMatch(ApplicationWriteAction.Delete.class::isInstance);
        var results = new HashMap<ObjectRef, KubernetesObject>();
        Optional<KubernetesWriteFailure> failure = KubernetesWriteFailure.firstAmong(
                        plan.actions(),
                        action -> run(action, makesRoom).ifPresent(result -> results.put(action.object(), result)))
                .or(() -> admission.refusal(results).map(KubernetesWriteFailure.PodsRefused::new));
        if (failure.isEmpty()) {
            plan.actions().stream().map(this::asPassedWrite).forEach(passedDryRun::add);
        }
        return failure;
    }

    /** Returns the version to write to. It is newer than the observed one if the dry run had to change who owns a field. */
    KubernetesObject current(ObservedObject object) {
        return withNewFieldOwners.getOrDefault(object.ref(), requireNonNull(object.live()));
    }

    /** Tries the writes that would follow the adoption. */
    private Optional<KubernetesWriteFailure> dryRunAdoption() {
        ObservedAdoption adoption = observed.adoption();
        List<ApplicationWriteAction> puts = observed.objects().stream()
                .filter(object -> adoption.asAdopted(object).needsWrite())
                .<ApplicationWriteAction>map(object -> new ApplicationWriteAction.Put(object.ref()))
                .toList();
        return KubernetesWriteFailure.firstAmong(puts, put -> {
            ObservedObject object =
                    adoption.asAdopted(observed.object(put.object()).orElseThrow());
            adoption.of(object.ref())
                    .filter(_ -> !object.needsReplacement())
                    .ifPresentOrElse(
                            taken -> writer.dryRunAdoption(
                                    requireNonNull(adoption.namespace()), taken, object.asUpdate(object.manifest())),
                            () -> dryRunPut(object, false));
        });
    }

    private PassedWrite asPassedWrite(ApplicationWriteAction action) {
        return new PassedWrite(
                action,
                observed.object(action.object())
                        .flatMap(ObservedObject::ours)
                        .map(live -> live.at("metadata").number(0, "generation"))
                        .orElse(0L));
    }

    private Optional<KubernetesObject> run(ApplicationWriteAction action, boolean makesRoom) {
        ObservedObject object = observed.object(action.object()).orElseThrow();
        return switch (action) {
            case ApplicationWriteAction.Put _ -> dryRunPut(object, makesRoom);
            case ApplicationWriteAction.RestartPods(var _, String mark) ->
                Optional.of(AgentPasswordHistory.restarting(current(object), mark));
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
                withNewFieldOwners.put(object.ref(), applied.before());
                return Optional.of(applied.after());
            }
        } catch (ClusterException e) {
            // These errors come after validation and admission have passed, and the real change removes their causes.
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
