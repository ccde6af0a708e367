package dev.steward.undertaker.cluster;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.ResourceOwner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import dev.steward.undertaker.model.rules.KubernetesObjectSummary;
import dev.steward.undertaker.model.rules.ModelCleanupAction;
import dev.steward.undertaker.model.rules.ObservedModel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a model's objects from Kubernetes once, and applies writes to exactly the versions that it read. */
final class KubernetesModelSnapshot implements ModelCluster.Snapshot {
    private final ClusterClient kubernetes;
    private final ClusterScopedCache cache;
    private final ModelUuid model;
    private final List<KubernetesObject> namespaces;
    private final @Nullable KubernetesObject namespace;
    private ObservedModel.ClaimQuota claimQuota = ObservedModel.ClaimQuota.MISSING;
    private List<KubernetesObject> claims = List.of();
    private final List<KubernetesObject> volumes = new ArrayList<>();
    private List<KubernetesObjectSummary> stuckObjects = List.of();
    private ClusterScopedObjectFinder clusterScoped = ClusterScopedObjectFinder.NONE;
    private boolean hasCachedVolumes;

    private KubernetesModelSnapshot(
            ClusterClient kubernetes, ClusterScopedCache cache, ModelUuid model, List<KubernetesObject> namespaces) {
        this.kubernetes = kubernetes;
        this.cache = cache;
        this.model = model;
        this.namespaces = namespaces;
        this.namespace = namespaces.isEmpty() ? null : namespaces.getFirst();
    }

    /** Implements {@link ModelCluster#read}. Namespaces and claims always come from the API server. */
    static Optional<ModelCluster.Snapshot> read(
            ClusterClient kubernetes, ClusterScopedCache cache, ModelUuid model, ClusterReadRequest request)
            throws InterruptedException {
        var names = new LinkedHashSet<>(request.namespaces());
        if (request.dying()) {
            cache.awaitCurrent();
            cache.namespaces(model).forEach(labelled -> names.add(labelled.name()));
        }
        // A destroy finishes with a namespace that is being deleted before it begins with another. Without a choice
        // about storage, it must first see whether one of the others has claims.
        boolean terminatingFirst = request.storage() != null;
        List<KubernetesObject> namespaces = names.stream()
                .flatMap(name -> kubernetes.get(ResourceType.NAMESPACE, "", name).stream())
                .filter(ResourceOwner.of(model)::owns)
                .sorted(comparing(found -> request.dying() && found.isTerminating() != terminatingFirst))
                .toList();
        var snapshot = new KubernetesModelSnapshot(kubernetes, cache, model, namespaces);
        if (request.dying()) {
            snapshot.readNamespaceAndStorage(request);
            if (snapshot.mayHaveForeignStorage()) {
                return Optional.empty();
            }
            snapshot.clusterScoped = ClusterScopedObjectFinder.read(kubernetes, cache, model);
        }
        return Optional.of(snapshot);
    }

    /** Reads the quota before the claims, and the claims before the volumes, so that none can appear in between. */
    private void readNamespaceAndStorage(ClusterReadRequest request) {
        if (namespace != null) {
            if (namespace.isTerminating()) {
                stuckObjects = StuckTerminatingObjectFinder.ofTerminating(kubernetes, namespace);
            } else {
                stuckObjects =
                        StuckTerminatingObjectFinder.ofApplications(kubernetes, model, namespace, request.search());
                claimQuota = ZeroPvcResourceQuota.read(kubernetes, model, namespace);
            }
            claims = kubernetes.list(
                    ResourceType.CLAIM,
                    namespace.name(),
                    Map.of(),
                    claim -> KubernetesObjectSummaryMapper.summary(claim, "spec.volumeName"));
        }
        // The claims of a namespace that is being deleted go at any moment, so the rescue of their volumes cannot wait
        // for a watch.
        boolean isRescue = namespace != null && namespace.isTerminating() && request.storage() != ModelStorage.DESTROY;
        readVolumes(request, request.freshVolumes() || isRescue);
    }

    private void readVolumes(ClusterReadRequest request, boolean fresh) {
        var own = new ModelVolumeFilter(
                namespace,
                Stream.concat(request.claims().stream(), claims.stream().map(KubernetesObject::uid))
                        .collect(toSet()));
        Stream<String> bound = claims.stream().flatMap(claim -> claim.at("spec").text("volumeName").stream());
        for (String name : own.candidates(cache, Stream.concat(bound, request.volumes().stream()))) {
            Optional<KubernetesObject> cached = cache.volume(name).filter(volume -> !fresh && own.includes(volume));
            hasCachedVolumes |= cached.isPresent();
            cached.or(() -> kubernetes.get(ResourceType.VOLUME, "", name).map(PersistentVolumeFields::summary))
                    .filter(own::includes)
                    .ifPresent(volumes::add);
        }
    }

    /** Storage is found by the namespace's name, which may have passed to another model during a slow read. */
    private boolean mayHaveForeignStorage() {
        if (namespace == null || (claims.isEmpty() && volumes.isEmpty())) {
            return false;
        }
        String uid = namespace.uid();
        return kubernetes
                .get(ResourceType.NAMESPACE, "", namespace.name())
                .filter(current -> current.uid().equals(uid))
                .isEmpty();
    }

    @Override
    public ObservedModel observed() {
        return new ObservedModel(
                namespace == null ? null : KubernetesObjectSummaryMapper.ofNamespace(namespace),
                namespaces.stream()
                        .skip(1)
                        .map(KubernetesObjectSummaryMapper::ofNamespace)
                        .toList(),
                namespace == null ? "" : StuckTerminatingObjectFinder.conditionsOf(namespace),
                claimQuota,
                claims.stream()
                        .map(claim -> new ObservedModel.Claim(KubernetesObjectSummaryMapper.of(claim), claim.uid()))
                        .toList(),
                volumes.stream().map(PersistentVolumeFields::observed).toList(),
                stuckObjects,
                KubernetesObjectSummaryMapper.of(clusterScoped.deletable()),
                KubernetesObjectSummaryMapper.of(clusterScoped.shared()),
                hasCachedVolumes);
    }

    @Override
    public void write(ModelCleanupAction action, Runnable guard) {
        try {
            write(cache.writer(model, guard), action);
        } catch (ClusterException e) {
            throw ClusterCallException.of(e);
        }
    }

    private void write(GuardedWriter writer, ModelCleanupAction action) {
        switch (action) {
            case ModelCleanupAction.StopNewClaims _ ->
                writer.create(ZeroPvcResourceQuota.manifest(model, requireNonNull(namespace)));
            case ModelCleanupAction.Retain(String volume) ->
                writer.retain(named(volumes, volume), requireNonNull(namespace));
            case ModelCleanupAction.DeleteClaim(String claim) ->
                writer.deleteFrom(requireNonNull(namespace), named(claims, claim));
            case ModelCleanupAction.DeleteNamespace _ -> writer.delete(requireNonNull(namespace));
            case ModelCleanupAction.DeleteClusterScoped(Resource object) ->
                clusterScoped.named(object).forEach(writer::delete);
        }
    }

    private static KubernetesObject named(List<KubernetesObject> objects, String name) {
        return objects.stream()
                .filter(object -> object.name().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
