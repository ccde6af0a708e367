package dev.steward.provisioner.application;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.Controller;
import dev.steward.kubernetes.AgentSecret;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.ForeignFields;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.observe.ObjectReader;
import dev.steward.provisioner.application.rules.Action;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedClaim;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.application.rules.PasswordHistory;
import dev.steward.provisioner.application.rules.Plan;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.Ordinals;
import dev.steward.provisioner.kinds.WorkloadKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Carries out a plan's writes on the versions that were observed. */
final class ActionExecutor {
    private final GuardedWriter writer;
    private final ObjectReader reader;
    private final ObservedApplication observed;
    private final PodAdmissionCheck admission;
    private final Map<ObjectRef, ObservedObject> objects;

    /** A dry run may have to change who owns which field, and the real write then names the resulting version. */
    private final Map<ObjectRef, KubernetesObject> afterDryRun = new HashMap<>();

    ActionExecutor(GuardedWriter writer, ObjectReader reader, ObservedApplication observed) {
        this.admission = new PodAdmissionCheck(writer, reader.cluster(), observed);
        this.writer = writer;
        this.reader = reader;
        this.observed = observed;
        this.objects = observed.objects().stream().collect(toMap(ObservedObject::ref, Function.identity()));
    }

    /** Stops at the first write that fails, and returns it. */
    Optional<FailedWrite> execute(Plan.Write plan) {
        boolean makesRoom = plan.actions().stream().anyMatch(Action.Delete.class::isInstance);
        return (plan.dryRunFirst() ? forEach(plan, action -> dryRun(action, makesRoom)) : Optional.<FailedWrite>empty())
                .or(() -> forEach(plan, action -> {
                    execute(action);
                    return Optional.empty();
                }));
    }

    private static Optional<FailedWrite> forEach(Plan.Write plan, Function<Action, Optional<Condition>> step) {
        for (Action action : plan.actions()) {
            try {
                Optional<FailedWrite> refusal = step.apply(action).map(FailedWrite.PodsRefused::new);
                if (refusal.isPresent()) {
                    return refusal;
                }
            } catch (ClusterException e) {
                return Optional.of(new FailedWrite.Call(action.object(), e));
            }
        }
        return Optional.empty();
    }

    /** Returns why the pods that the action leads to would be refused. */
    private Optional<Condition> dryRun(Action action, boolean makesRoom) {
        return switch (action) {
            case Action.Put(ObjectRef ref) ->
                dryRunPut(object(ref), makesRoom).flatMap(next -> admission.refusal(object(ref), next));
            case Action.RestartPods(ObjectRef ref, String mark) ->
                admission.refusal(object(ref), restarting(live(ref), mark));
            default -> Optional.empty();
        };
    }

    /** Returns what an update would make of the object. */
    private Optional<KubernetesObject> dryRunPut(ObservedObject object, boolean makesRoom) {
        try {
            if (object.live() == null || object.needsReplacement()) {
                writer.dryRunCreate(object.manifest());
            } else {
                GuardedWriter.Applied applied =
                        writer.dryRunApply(object.asUpdate(object.manifest()), live(object.ref()));
                afterDryRun.put(object.ref(), applied.before());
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

    private static KubernetesObject restarting(KubernetesObject workload, String passwordMark) {
        return workload.with(
                passwordMark, "spec", "template", "metadata", "annotations", PasswordHistory.RESTARTED_FOR);
    }

    private boolean namesRoleToBeCreated(ObservedObject binding, ClusterException failure) {
        return failure.kind() == ClusterException.Kind.STALE
                && !failure.isAlreadyExists()
                && binding.manifest()
                        .at("roleRef")
                        .text("name")
                        .map(role -> objects.get(ResourceType.ROLE.ref(role)))
                        .filter(role -> role.live() == null)
                        .isPresent();
    }

    private void execute(Action action) {
        switch (action) {
            case Action.Put(ObjectRef ref) -> put(object(ref));
            case Action.Delete(ObjectRef ref) -> delete(object(ref));
            case Action.Scale(ObjectRef ref, int replicas) ->
                patch(ref, Map.of("spec", ((WorkloadKind) object(ref).kind()).scaleFields(replicas)));
            case Action.Repoint(ObjectRef ref, Controller controller) ->
                patch(ref, Map.of("data", AgentSecret.controllerData(controller)));
            case Action.Reclaim(ObjectRef ref, List<ForeignFields.Addition> fields) ->
                reader.remember(writer.reclaim(live(ref), fields));
            case Action.RestartPods(ObjectRef ref, String mark) ->
                patch(ref, restarting(new KubernetesObject(Map.of()), mark).json());
            case Action.DeletePod(ObjectRef ref) -> deletePod(ref.name());
            case Action.ResizeClaim(ObjectRef ref, String size, ObjectRef holder) ->
                writer.patch(
                        claim(ref).live(),
                        new KubernetesObject(Map.of())
                                .with(live(holder).uid() + "/" + size, "metadata", "annotations", ObservedClaim.GROWN)
                                .with(size, "spec", "resources", "requests", "storage")
                                .json());
            case Action.DisownClaim(ObjectRef ref) ->
                writer.patch(
                        claim(ref).live(),
                        Map.of("metadata", Map.of("ownerReferences", claim(ref).harmlessOwners(observed.ownUids()))));
            case Action.DeleteClaim(ObjectRef ref) -> writer.delete(claim(ref).live());
            case Action.DeleteLegacy(ObjectRef ref) ->
                observed.legacy().stream()
                        .filter(object -> object.ref().equals(ref))
                        .forEach(writer::deleteLegacy);
        }
    }

    private void put(ObservedObject object) {
        ResourceMatcher matcher = object.kind().matcher();
        if (object.needsReplacement()) {
            delete(object);
        } else {
            reader.remember(
                    object.live() == null
                            ? writer.create(object.manifest(), matcher)
                            : writer.apply(object.manifest(), live(object.ref()), matcher, object::asUpdate));
        }
    }

    /** A stated workload's pods have no label of Steward's, so the workload has to stay until they have gone. */
    private void delete(ObservedObject object) {
        KubernetesObject live = live(object.ref());
        if (object.isStated() && !object.kind().podTemplates(live).isEmpty()) {
            writer.deleteInForeground(live);
        } else {
            writer.delete(live);
        }
        reader.forgetIfWatched(object.ref());
    }

    private void deletePod(String name) {
        observed.units().stream()
                .filter(pod -> pod.name().equals(name))
                .findFirst()
                .ifPresentOrElse(
                        unit -> writer.delete(unit.summary()),
                        () -> object(ResourceType.STATEFUL_SET.ref(Ordinals.stem(name))).pods().stream()
                                .filter(pod -> pod.name().equals(name))
                                .forEach(pod -> writer.deletePodOf(
                                        live(ResourceType.STATEFUL_SET.ref(Ordinals.stem(name))), pod.summary())));
    }

    private void patch(ObjectRef ref, Map<String, Object> fields) {
        reader.remember(writer.patch(live(ref), fields));
    }

    private ObservedObject object(ObjectRef ref) {
        return requireNonNull(objects.get(ref));
    }

    private KubernetesObject live(ObjectRef ref) {
        return afterDryRun.getOrDefault(ref, requireNonNull(object(ref).live()));
    }

    private ObservedClaim claim(ObjectRef ref) {
        return observed.claims().named(ref.name()).orElseThrow();
    }
}
