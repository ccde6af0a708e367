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
import dev.steward.provisioner.kinds.SuspensionSwitch;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of an application's objects: what should be there, and what is. At least one of the two is present.
 *
 * @param desired null if the object should go, or is only observed
 * @param live null if no object has this name
 * @param pods those of a workload or a Job
 * @param podRefusal why its controller last failed to make a pod, if it has made none since
 * @param dependents the Jobs of a CronJob. They are read only to be suspended or resumed.
 */
public record ObservedObject(
        KindHandler kind,
        @Nullable DesiredObject desired,
        @Nullable KubernetesObject live,
        ObjectSyncState state,
        List<ObservedPod> pods,
        @Nullable String podRefusal,
        List<ObservedObject> dependents) {

    /** Compares the two. The result has no pods yet. */
    public static ObservedObject compare(
            ResourceOwner owner, KindHandler kind, @Nullable DesiredObject desired, @Nullable KubernetesObject live) {
        ObjectSyncState state =
                ObjectSyncState.of(owner, kind.matcher(), desired == null ? null : desired.manifest(), live);
        boolean ran = desired != null
                && desired.hasRun()
                && (state == ObjectSyncState.MISSING || state == ObjectSyncState.TERMINATING);
        return new ObservedObject(kind, desired, live, ran ? ObjectSyncState.RAN : state, List.of(), null, List.of());
    }

    public ObservedObject withPods(List<ObservedPod> found, @Nullable String refusal) {
        return new ObservedObject(kind, desired, live, state, found, refusal, dependents);
    }

    public ObservedObject withDependents(List<ObservedObject> found) {
        return new ObservedObject(kind, desired, live, state, pods, podRefusal, found);
    }

    public ObjectRef ref() {
        return described().ref();
    }

    public ObservedObject dependent(ObjectRef ref) {
        return dependents.stream()
                .filter(found -> found.ref().equals(ref))
                .findFirst()
                .orElseThrow();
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

    /** Returns whether Steward has suspended it and has yet to resume it, even if someone has started its pods since. */
    public boolean isSuspended() {
        return kind.suspensionSwitch().isPresent()
                && ours().filter(SuspensionSwitch::isMarked).isPresent();
    }

    /**
     * Returns what an update sends. The units' replicas change apart from it, as they may have to be torn down. A suspended
     * object stays suspended.
     */
    public KubernetesObject asUpdate(KubernetesObject manifest) {
        KubernetesObject update = kind.forUpdate(manifest, asBeforeSuspension());
        if (replicas().isPresent()) {
            update = update.with(isStated() ? targetReplicas() : replicasUnlessSuspended(), "spec", "replicas");
        }
        return isSuspended() ? kind.suspensionSwitch().orElseThrow().deferredIn(update, requireNonNull(live)) : update;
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

    /** Returns whether a new template would take the place of pods that are ready, or may be so soon, as after a suspension. */
    public boolean hasPodsToLose() {
        if (live == null || !(kind instanceof WorkloadKindHandler)) {
            return false;
        }
        boolean awaitsFirstPod =
                pods.isEmpty() && podRefusal == null && kind.unready(live).isPresent();
        return pods.stream().anyMatch(pod -> pod.isReady() || pod.isStarting())
                || ((isSuspended() || awaitsFirstPod) && replicasUnlessSuspended() > 0);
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
                .map(replicas ->
                        replicas.target(ours().map(kind::asBeforeSuspension).orElse(null)))
                .orElse(live == null ? 0 : replicasUnlessSuspended());
    }

    /** Returns the replicas that the live workload has, or had before it was suspended. */
    int replicasUnlessSuspended() {
        return WorkloadKindHandler.replicas(asBeforeSuspension());
    }

    /** Returns its own pods and those of its dependents. */
    Stream<ObservedPod> allPods() {
        return Stream.concat(pods.stream(), dependents.stream().flatMap(ObservedObject::allPods));
    }

    /** Returns whether a pod that should run would use this claim of one of its templates. */
    boolean isMeantToUse(VolumeClaimTemplate template, ObservedClaim claim) {
        long index = claim.ordinal() - described().at("spec").number(0, "ordinals", "start");
        return !template.perPod() || (index >= 0 && index < targetReplicas());
    }

    private KubernetesObject asBeforeSuspension() {
        return kind.asBeforeSuspension(requireNonNull(live));
    }

    private KubernetesObject described() {
        return desired != null ? desired.manifest() : requireNonNull(live);
    }
}
