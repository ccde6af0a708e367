package dev.steward.undertaker.model.rules;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model as it was read from Kubernetes.
 *
 * @param namespace null if there is none with the model's labels, even if one has the model's name
 * @param laterNamespaces the other namespaces with the model's labels. Each is deleted under the same rules once the
 *     one before it has gone.
 * @param namespaceConditions Kubernetes' explanation of why a terminating namespace is still there
 * @param claims all claims in the namespace, whoever made them. They must be listed after the quota was read.
 * @param volumes the volumes that are or were bound to the model's claims. They must be read after the claims.
 * @param stuckObjects the objects in the namespace that should have gone
 * @param clusterScoped the model's objects outside its namespace
 * @param sharedDefinitions the model's CustomResourceDefinitions that have instances, which a delete would take with it
 * @param hasCachedVolumes whether any of the volumes came from a cache
 */
public record ObservedModel(
        @Nullable KubernetesObjectSummary namespace,
        List<KubernetesObjectSummary> laterNamespaces,
        String namespaceConditions,
        ClaimQuota claimQuota,
        List<Claim> claims,
        List<Volume> volumes,
        List<KubernetesObjectSummary> stuckObjects,
        List<KubernetesObjectSummary> clusterScoped,
        List<KubernetesObjectSummary> sharedDefinitions,
        boolean hasCachedVolumes) {

    /** The state of the ResourceQuota that keeps new claims out of the namespace. */
    public enum ClaimQuota {
        MISSING,
        PENDING,
        ENFORCED;

        public static final String NAME = "steward-no-new-claims";
    }

    /** A PersistentVolumeClaim. */
    public record Claim(KubernetesObjectSummary summary, String uid) {}

    /** A PersistentVolume, and the UID of the claim that it is or was bound to. */
    public record Volume(KubernetesObjectSummary summary, String claimUid, ReclaimOutcome reclaimOutcome) {}

    /** What becomes of a volume once its claim is deleted. */
    public enum ReclaimOutcome {
        DELETED,
        RETAINED,
        /** Kubernetes has tried to delete the volume, and has given up. */
        FAILED
    }

    /** Returns whether the namespace exists and is not being deleted. */
    boolean hasActiveNamespace() {
        return namespace != null && !namespace.terminating();
    }

    List<KubernetesObjectSummary> volumesToBeDeleted() {
        return volumes.stream()
                .filter(volume -> volume.reclaimOutcome() == ReclaimOutcome.DELETED)
                .map(Volume::summary)
                .toList();
    }

    /** Returns the objects that a destroy must still see go. */
    List<KubernetesObjectSummary> going() {
        return Stream.of(
                        Stream.ofNullable(namespace),
                        laterNamespaces.stream(),
                        claims.stream().map(Claim::summary),
                        stuckObjects.stream(),
                        volumesToBeDeleted().stream(),
                        clusterScoped.stream())
                .flatMap(items -> items)
                .distinct()
                .toList();
    }

    /** Returns the objects that outlive the model. */
    List<KubernetesObjectSummary> staying() {
        return Stream.concat(
                        volumes.stream()
                                .filter(volume -> volume.reclaimOutcome() != ReclaimOutcome.DELETED)
                                .map(Volume::summary),
                        sharedDefinitions.stream())
                .toList();
    }
}
