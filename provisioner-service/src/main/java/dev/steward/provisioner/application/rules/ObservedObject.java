package dev.steward.provisioner.application.rules;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.provisioner.application.render.DesiredObject;
import dev.steward.provisioner.application.render.DesiredReplicas;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.ResourceOwnershipMarkers;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One of an application's objects: what should be there, and what is. At least one of the two is present.
 *
 * @param desired null if the object should go, or is only observed
 * @param live null if no object has this name
 * @param pods those of a workload or a Job
 * @param podRefusal why its controller last failed to make a pod, if it has made none since
 */
public record ObservedObject(
        KindHandler kind,
        @Nullable DesiredObject desired,
        @Nullable KubernetesObject live,
        ObjectSyncState state,
        List<ObservedPod> pods,
        @Nullable String podRefusal) {

    /** Compares the two. The result has no pods yet. */
    public static ObservedObject compare(
            ResourceOwner owner, KindHandler kind, @Nullable DesiredObject desired, @Nullable KubernetesObject live) {
        ObjectSyncState state =
                ObjectSyncState.of(owner, kind.matcher(), desired == null ? null : desired.manifest(), live);
        boolean ran = desired != null
                && desired.hasRun()
                && (state == ObjectSyncState.MISSING || state == ObjectSyncState.TERMINATING);
        return new ObservedObject(kind, desired, live, ran ? ObjectSyncState.RAN : state, List.of(), null);
    }

    public ObservedObject withPods(List<ObservedPod> found, @Nullable String refusal) {
        return new ObservedObject(kind, desired, live, state, found, refusal);
    }

    public ObjectRef ref() {
        return described().ref();
    }

    public boolean isDesired() {
        return desired != null;
    }

    /** Returns the manifest of an object that is desired. */
    public KubernetesObject manifest() {
        return requireNonNull(desired).manifest();
    }

    /** Returns the live object, unless it is someone else's. */
    public Optional<KubernetesObject> ours() {
        return Optional.ofNullable(live).filter(_ -> state != ObjectSyncState.FOREIGN);
    }

    /** Returns whether it is, or was, one of the {@code objects}, as opposed to a part of the short form. */
    public boolean isStated() {
        return ResourceOwnershipMarkers.isStated(described());
    }

    /** Returns what an update sends. The units' replicas change apart from it, as they may have to be torn down. */
    public KubernetesObject asUpdate(KubernetesObject manifest) {
        KubernetesObject current = requireNonNull(live);
        KubernetesObject update = kind.forUpdate(manifest, current);
        return replicas().isEmpty()
                ? update
                : update.with(
                        isStated() ? targetReplicas() : WorkloadKindHandler.replicas(current), "spec", "replicas");
    }

    /** Returns whether the live object has to be deleted and created again to be as desired. */
    public boolean needsReplacement() {
        return state == ObjectSyncState.OUT_OF_SYNC
                && isDesired()
                && kind.needsReplacement(manifest(), requireNonNull(live));
    }

    /** Returns the storage that the manifest asks for. */
    public List<VolumeClaimTemplate> desiredStorage() {
        return isDesired() ? kind.claimTemplates(manifest()) : List.of();
    }

    public List<VolumeClaimTemplate> liveStorage() {
        return live == null ? List.of() : kind.claimTemplates(live);
    }

    /** Returns whether a pod that should run does not. */
    public boolean hasUnreadyPod() {
        return pods.stream().anyMatch(pod -> !pod.isReady() && !pod.isTerminating());
    }

    /** Returns whether a new template would replace a pod that is ready. */
    public boolean hasReadyPodToReplace() {
        return kind instanceof WorkloadKindHandler && pods.stream().anyMatch(ObservedPod::isReady);
    }

    /** Returns how many pods a workload will have once the specification holds. */
    public long podsWanted() {
        return !isDesired() ? 0 : replicas().isPresent() ? targetReplicas() : pods.size();
    }

    boolean hasItsReplicas() {
        return replicas().isPresent()
                && writable()
                        .filter(workload -> WorkloadKindHandler.replicas(workload) == targetReplicas())
                        .isPresent();
    }

    boolean hasRun() {
        return desired != null && desired.hasRun();
    }

    public boolean needsWrite() {
        return isDesired() && (state == ObjectSyncState.MISSING || state == ObjectSyncState.OUT_OF_SYNC);
    }

    /** Returns the live object, if it is ours and is not being deleted. */
    public Optional<KubernetesObject> writable() {
        return Optional.ofNullable(live).filter(_ -> state.isWritable());
    }

    Optional<DesiredReplicas> replicas() {
        return Optional.ofNullable(desired).map(DesiredObject::replicas);
    }

    /** Returns the replicas that it should have or, if others set them, those that it has. */
    int targetReplicas() {
        return replicas()
                .map(replicas -> replicas.target(ours().orElse(null)))
                .orElse(live == null ? 0 : WorkloadKindHandler.replicas(live));
    }

    /** Returns whether a pod that should run would use this claim of one of its templates. */
    boolean isMeantToUse(VolumeClaimTemplate template, ObservedClaim claim) {
        long index = claim.ordinal() - described().at("spec").number(0, "ordinals", "start");
        return !template.perPod() || (index >= 0 && index < targetReplicas());
    }

    private KubernetesObject described() {
        return desired != null ? desired.manifest() : requireNonNull(live);
    }
}
