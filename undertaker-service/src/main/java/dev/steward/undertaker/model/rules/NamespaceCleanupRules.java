package dev.steward.undertaker.model.rules;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelStorage;
import dev.steward.undertaker.model.rules.ObservedModel.Claim;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the next writes that remove a model from Kubernetes. A destroy and the sweep after it both use these rules. */
record NamespaceCleanupRules(@Nullable ModelStorage storage, ObservedModel observed) {
    /** Limits each kind of write, so that a large destroy keeps reporting its progress. */
    static final int MAX_WRITES_PER_RUN = 250;

    /**
     * Applies the storage rule, which blocks a destroy that finds claims and has no {@code storage}. Once the namespace
     * is being deleted no choice can stop that, so the volumes are rescued instead.
     */
    Optional<NextDestroyStep> storageChoiceNeeded() {
        if (storage != null || observed.claims().isEmpty() || !observed.hasActiveNamespace()) {
            return Optional.empty();
        }
        return Optional.of(new NextDestroyStep(
                Reason.STORAGE_CHOICE_NEEDED,
                "The model has volumes. Send steward.model.dying again with storage: destroy or release",
                observed.claims().stream()
                        .map(claim -> new ModelDestroyBlocker(
                                claim.summary().kind(), claim.summary().name(), "may hold data"))
                        .toList(),
                List.of()));
    }

    /**
     * Returns the writes that cannot wait for the model to be empty, because its namespace is already being deleted.
     */
    List<ModelCleanupAction> rescueVolumes() {
        return observed.hasActiveNamespace() ? List.of() : retainVolumes();
    }

    List<ModelDestroyBlocker> heldByFinalizers() {
        return observed.going().stream()
                .filter(KubernetesObjectSummary::isHeldByFinalizers)
                .map(KubernetesObjectSummary::asBlocker)
                .toList();
    }

    /**
     * Returns the next step, or nothing once everything that must go has gone. Cluster-scoped objects are deleted
     * alongside every step, because one of the model's webhooks may be refusing the other writes.
     */
    Optional<NextDestroyStep> nextStep() {
        Optional<NextDestroyStep> inside =
                secureVolumes().or(this::deleteNamespace).or(this::awaitVolumes);
        List<KubernetesObjectSummary> outside = observed.clusterScoped();
        if (outside.isEmpty()) {
            return inside;
        }
        NextDestroyStep step = inside.orElse(new NextDestroyStep(
                Reason.CLUSTER_OBJECTS_REMAIN,
                "Waiting for the objects outside the namespace to go",
                List.of(),
                List.of()));
        Stream<ModelCleanupAction> deletes = outside.stream()
                .filter(object -> !object.terminating())
                .limit(MAX_WRITES_PER_RUN)
                .map(object -> new ModelCleanupAction.DeleteClusterScoped(object.resource()));
        return Optional.of(new NextDestroyStep(
                step.reason(),
                step.message() + ". Cluster-scoped objects left: " + outside.size(),
                Stream.concat(step.blockers().stream(), outside.stream().map(KubernetesObjectSummary::asBlocker))
                        .toList(),
                Stream.concat(step.actions().stream(), deletes).toList()));
    }

    /**
     * Unless {@code storage} is {@code destroy}, makes sure that no volume that would be deleted with its claim exists
     * or can still appear.
     */
    private Optional<NextDestroyStep> secureVolumes() {
        List<ModelCleanupAction> retains = retainVolumes();
        if (!retains.isEmpty()) {
            return securing(
                    observed.volumesToBeDeleted().stream()
                            .map(volume ->
                                    new ModelDestroyBlocker(volume.kind(), volume.name(), "is not yet set to Retain"))
                            .toList(),
                    retains);
        }
        if (storage == ModelStorage.DESTROY || !observed.hasActiveNamespace()) {
            return Optional.empty();
        }
        var claimQuota = List.of(new ModelDestroyBlocker(
                "ResourceQuota", ObservedModel.ClaimQuota.NAME, "does not yet keep new claims out"));
        return switch (observed.claimQuota()) {
            case MISSING -> securing(claimQuota, List.of(new ModelCleanupAction.StopNewClaims()));
            case PENDING -> securing(claimQuota, List.of());
            case ENFORCED -> deleteUnboundClaims();
        };
    }

    private List<ModelCleanupAction> retainVolumes() {
        if (storage == ModelStorage.DESTROY || observed.namespace() == null) {
            return List.of();
        }
        return observed.volumesToBeDeleted().stream()
                .limit(MAX_WRITES_PER_RUN)
                .<ModelCleanupAction>map(volume -> new ModelCleanupAction.Retain(volume.name()))
                .toList();
    }

    private Optional<NextDestroyStep> deleteUnboundClaims() {
        Set<String> bound =
                observed.volumes().stream().map(ObservedModel.Volume::claimUid).collect(toSet());
        List<KubernetesObjectSummary> unbound = observed.claims().stream()
                .filter(claim -> !bound.contains(claim.uid()))
                .map(Claim::summary)
                .toList();
        if (unbound.isEmpty()) {
            return Optional.empty();
        }
        return securing(
                unbound.stream()
                        .map(claim -> claim.isHeldByFinalizers()
                                ? claim.asBlocker()
                                : new ModelDestroyBlocker(claim.kind(), claim.name(), "could still get a volume"))
                        .toList(),
                unbound.stream()
                        .filter(claim -> !claim.terminating())
                        .limit(MAX_WRITES_PER_RUN)
                        .<ModelCleanupAction>map(claim -> new ModelCleanupAction.DeleteClaim(claim.name()))
                        .toList());
    }

    private Optional<NextDestroyStep> deleteNamespace() {
        KubernetesObjectSummary namespace = observed.namespace();
        if (namespace == null) {
            return Optional.empty();
        }
        ModelDestroyBlocker itself = namespace.asBlocker();
        if (!observed.namespaceConditions().isEmpty()) {
            itself = new ModelDestroyBlocker(
                    itself.kind(), itself.name(), itself.reason() + ". " + observed.namespaceConditions());
        }
        return Optional.of(new NextDestroyStep(
                Reason.NAMESPACE_REMAINS,
                "Waiting for the namespace to go",
                Stream.concat(
                                Stream.of(itself),
                                Stream.concat(observed.laterNamespaces().stream(), observed.stuckObjects().stream())
                                        .map(KubernetesObjectSummary::asBlocker))
                        .toList(),
                namespace.terminating() ? List.of() : List.of(new ModelCleanupAction.DeleteNamespace())));
    }

    private Optional<NextDestroyStep> awaitVolumes() {
        List<ModelDestroyBlocker> going = observed.volumesToBeDeleted().stream()
                .map(KubernetesObjectSummary::asBlocker)
                .toList();
        return going.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new NextDestroyStep(Reason.VOLUMES_REMAIN, "Waiting for the volumes to go", going, List.of()));
    }

    private static Optional<NextDestroyStep> securing(
            List<ModelDestroyBlocker> blockers, List<ModelCleanupAction> actions) {
        return Optional.of(
                new NextDestroyStep(Reason.SECURING_VOLUMES, "Making sure that no data is lost", blockers, actions));
    }
}
