package dev.steward.provisioner.application;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.Controller;
import dev.steward.kubernetes.ForeignManagedFieldFinder;
import dev.steward.kubernetes.JujuAgentConfigSecret;
import dev.steward.kubernetes.ResourceMatcher;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.observe.CachingKubernetesObjectReader;
import dev.steward.provisioner.application.rules.AgentPasswordHistory;
import dev.steward.provisioner.application.rules.ApplicationPlan;
import dev.steward.provisioner.application.rules.ApplicationWriteAction;
import dev.steward.provisioner.application.rules.ObservedApplication;
import dev.steward.provisioner.application.rules.ObservedClaim;
import dev.steward.provisioner.application.rules.ObservedObject;
import dev.steward.provisioner.cluster.ClusterWriter;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.RequestedStorageAnnotation;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import dev.steward.provisioner.kinds.StatefulSetOrdinals;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Carries out a plan's writes on the versions that were observed. */
final class ApplicationWriteExecutor {
    private final ClusterWriter writer;
    private final CachingKubernetesObjectReader reader;
    private final ObservedApplication observed;
    private final KubernetesDryRunValidator dryRun;
    private final List<ApplicationWriteAction> made = new ArrayList<>();
    private final Map<ObjectRef, ObservedObject> objects;

    ApplicationWriteExecutor(ClusterWriter writer, CachingKubernetesObjectReader reader, ObservedApplication observed) {
        this.dryRun = new KubernetesDryRunValidator(writer, reader.cluster(), observed);
        this.writer = writer;
        this.reader = reader;
        this.observed = observed;
        this.objects = observed.objects().stream().collect(toMap(ObservedObject::ref, Function.identity()));
    }

    /**
     * Makes the writes in order, and returns the failure of the first one that fails.
     *
     * @param passedDryRun the writes that have passed a dry run in this run. The method adds to it.
     */
    Optional<KubernetesWriteFailure> execute(
            ApplicationPlan.Write plan, Set<KubernetesDryRunValidator.PassedWrite> passedDryRun) {
        return dryRun.run(plan, passedDryRun)
                .or(() -> KubernetesWriteFailure.firstAmong(plan.actions(), action -> {
                    execute(action);
                    made.add(action);
                }));
    }

    /** Returns the writes that have been made. */
    ApplicationPlan.Write made() {
        return new ApplicationPlan.Write(made, false);
    }

    private void execute(ApplicationWriteAction action) {
        switch (action) {
            case ApplicationWriteAction.Put(ObjectRef ref) -> put(object(ref));
            case ApplicationWriteAction.Delete(ObjectRef ref) -> delete(object(ref));
            case ApplicationWriteAction.Adopt(ObjectRef ref) ->
                reader.remember(writer.adopt(
                        requireNonNull(observed.adoption().namespace()),
                        observed.adoption().of(ref).orElseThrow()));
            case ApplicationWriteAction.LabelClaim(ObjectRef ref) ->
                observed.adoption().newClaims().stream()
                        .filter(claim -> claim.adoption().ref().equals(ref))
                        .forEach(claim -> writer.labelClaimOf(live(claim.statefulSet()), claim.adoption()));
            case ApplicationWriteAction.DeleteEarlierTrust(ObjectRef ref) ->
                observed.adoption().earlierTrust().stream()
                        .filter(trust -> trust.binding().ref().equals(ref))
                        .forEach(trust -> writer.deleteTrustIn(live(trust.account()), trust.binding()));
            case ApplicationWriteAction.Scale(ObjectRef ref, int replicas) ->
                patch(ref, Map.of("spec", ((WorkloadKindHandler) object(ref).kind()).scaleFields(replicas)));
            case ApplicationWriteAction.Suspend(ObjectRef ref) ->
                patch(ref, object(ref).kind().suspendingPatch(live(ref)).json());
            case ApplicationWriteAction.Resume(ObjectRef ref, var replicas) ->
                patch(ref, object(ref).kind().resumingPatch(live(ref), replicas).json());
            case ApplicationWriteAction.SuspendDependent(ObjectRef ref, ObjectRef dependent) ->
                patchDependent(ref, dependent, KindHandler::suspendingPatch);
            case ApplicationWriteAction.ResumeDependent(ObjectRef ref, ObjectRef dependent) ->
                patchDependent(ref, dependent, (kind, live) -> kind.resumingPatch(live, null));
            case ApplicationWriteAction.Repoint(ObjectRef ref, Controller controller) ->
                patch(ref, Map.of("data", JujuAgentConfigSecret.controllerData(controller)));
            case ApplicationWriteAction.Reclaim(ObjectRef ref, List<ForeignManagedFieldFinder.Addition> fields) ->
                reader.remember(writer.reclaim(live(ref), fields));
            case ApplicationWriteAction.RestartPods(ObjectRef ref, String mark) ->
                patch(
                        ref,
                        AgentPasswordHistory.restarting(new KubernetesObject(Map.of()), mark)
                                .json());
            case ApplicationWriteAction.DeletePod(ObjectRef ref) -> deletePod(ref.name());
            case ApplicationWriteAction.ResizeClaim(ObjectRef ref, String size, ObjectRef holder) ->
                writer.patch(
                        claim(ref).live(),
                        new KubernetesObject(Map.of())
                                .with(live(holder).uid() + "/" + size, "metadata", "annotations", ObservedClaim.GROWN)
                                .with(size, "spec", "resources", "requests", "storage")
                                .json());
            case ApplicationWriteAction.DisownClaim(ObjectRef ref) ->
                writer.patch(
                        claim(ref).live(),
                        Map.of("metadata", Map.of("ownerReferences", claim(ref).ownersToKeep(observed.ownUids()))));
            case ApplicationWriteAction.DeleteClaim(ObjectRef ref) ->
                writer.delete(claim(ref).live());
            case ApplicationWriteAction.DeleteLegacy(ObjectRef ref) ->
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
                            ? create(object)
                            : writer.apply(object.manifest(), live(object.ref()), matcher, object::asUpdate));
        }
    }

    /** Creates the object. If an admission policy changes its storage, an annotation keeps what was asked for, so that the
     * difference is not taken for a change of the specification. */
    private KubernetesObject create(ObservedObject object) {
        KubernetesObject created =
                writer.create(object.manifest(), object.kind().matcher());
        Map<String, String> marks = RequestedStorageAnnotation.marks(
                object.desiredStorage(), object.kind().claimTemplates(created));
        return marks.isEmpty() ? created : writer.annotate(created, marks);
    }

    /** Deletes the object. A workload whose pods lack the model's labels stays until they have gone. */
    private void delete(ObservedObject object) {
        KubernetesObject live = live(object.ref());
        if (ResourceOwnershipMarkers.hasUnlabelledPods(live)
                && !object.kind().podTemplates(live).isEmpty()) {
            writer.deleteInForeground(live);
        } else {
            writer.delete(live);
        }
        reader.forgetIfWatched(object.ref());
    }

    private void deletePod(String name) {
        ObjectRef workload = ResourceType.STATEFUL_SET.ref(StatefulSetOrdinals.stem(name));

        KubernetesObject pod = observed.allPods()
                .filter(found -> found.name().equals(name))
                .findFirst()
                .orElseThrow()
                .summary();
        observed.object(workload)
                .flatMap(ObservedObject::ours)
                .filter(live -> !ResourceOwner.of(live).equals(ResourceOwner.of(pod)))
                .ifPresentOrElse(live -> writer.deletePodOf(live, pod), () -> writer.delete(pod));
    }

    private void patch(ObjectRef ref, Map<String, Object> fields) {
        reader.remember(writer.patch(live(ref), fields));
    }

    private void patchDependent(
            ObjectRef controller, ObjectRef ref, BiFunction<KindHandler, KubernetesObject, KubernetesObject> patch) {
        ObservedObject dependent = object(controller).dependent(ref);
        KubernetesObject live = requireNonNull(dependent.live());
        writer.patchDependentOf(
                live(controller), live, patch.apply(dependent.kind(), live).json());
    }

    private ObservedObject object(ObjectRef ref) {
        return requireNonNull(objects.get(ref));
    }

    private KubernetesObject live(ObjectRef ref) {
        return dryRun.current(object(ref));
    }

    private ObservedClaim claim(ObjectRef ref) {
        return observed.claims().named(ref.name()).orElseThrow();
    }
}
