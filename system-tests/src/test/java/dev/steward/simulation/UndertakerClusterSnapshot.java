package dev.steward.simulation;

import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.simulation.SimulatedObject.Kind;
import dev.steward.undertaker.cluster.ClusterCallException;
import dev.steward.undertaker.cluster.ModelCluster;
import dev.steward.undertaker.model.rules.ClusterReadRequest;
import dev.steward.undertaker.model.rules.KubernetesCallFailure;
import dev.steward.undertaker.model.rules.KubernetesObjectSummary;
import dev.steward.undertaker.model.rules.ModelCleanupAction;
import dev.steward.undertaker.model.rules.ObservedModel;
import dev.steward.undertaker.model.rules.ObservedModel.ClaimQuota;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps the contract of {@link ModelCluster#read} on the simulated cluster. Anything may happen between two of its calls. */
final class UndertakerClusterSnapshot implements ModelCluster.Snapshot {
    private final SimulatedApiServer apiServer;
    private final ModelUuid model;
    private SimulatedObject namespace;
    private ClaimQuota quota = ClaimQuota.MISSING;
    private List<SimulatedObject> stuck = List.of();
    private List<SimulatedObject> claims = List.of();
    private List<SimulatedObject> volumes = List.of();
    private List<SimulatedObject> bindings = List.of();

    private UndertakerClusterSnapshot(SimulatedApiServer apiServer, ModelUuid model) {
        this.apiServer = apiServer;
        this.model = model;
    }

    static Optional<ModelCluster.Snapshot> read(
            SimulatedApiServer apiServer, ModelUuid model, ClusterReadRequest request) {
        var snapshot = new UndertakerClusterSnapshot(apiServer, model);
        try {
            snapshot.namespace = apiServer.read().namespace(request.namespaces().getFirst(), model);
            return !request.dying() || snapshot.readForDestroy(request) ? Optional.of(snapshot) : Optional.empty();
        } catch (ClusterException e) {
            throw translated(e);
        }
    }

    /** Returns false if the storage that was found may be that of a later namespace of the same name. */
    private boolean readForDestroy(ClusterReadRequest request) {
        if (namespace != null) {
            String name = namespace.key.name();
            if (namespace.terminating || request.search() != ClusterReadRequest.Search.NONE) {
                stuck = apiServer
                        .read()
                        .find(object ->
                                object.terminating && object.key.namespace().equals(name));
            }
            if (!namespace.terminating) {
                SimulatedObject found = apiServer.read().get(Kind.QUOTA, name, ClaimQuota.NAME);
                quota = found == null
                        ? ClaimQuota.MISSING
                        : found.ready && model.equals(found.model) ? ClaimQuota.ENFORCED : ClaimQuota.PENDING;
            }
            claims = apiServer.read().all(Kind.CLAIM, name);
        }
        volumes = apiServer.read().all(Kind.VOLUME, "").stream()
                .filter(volume -> request.claims().contains(SimulatedObjectJson.uid(volume.parent))
                        || claims.stream().anyMatch(claim -> claim.uid == volume.parent.uid))
                .toList();
        SimulatedCluster cluster = apiServer.read();
        bindings = cluster.find(object -> object.is(Kind.CLUSTER_ROLE_BINDING) && model.equals(object.model));
        return namespace == null || (claims.isEmpty() && volumes.isEmpty()) || !cluster.isGone(namespace);
    }

    @Override
    public ObservedModel observed() {
        return new ObservedModel(
                namespace == null ? null : summary(namespace),
                List.of(),
                "",
                quota,
                claims.stream()
                        .map(claim -> new ObservedModel.Claim(summary(claim), SimulatedObjectJson.uid(claim)))
                        .toList(),
                volumes.stream()
                        .map(volume -> new ObservedModel.Volume(
                                summary(volume),
                                SimulatedObjectJson.uid(volume.parent),
                                volume.retained ? ReclaimOutcome.RETAINED : ReclaimOutcome.DELETED))
                        .toList(),
                stuck.stream().map(UndertakerClusterSnapshot::summary).toList(),
                bindings.stream().map(UndertakerClusterSnapshot::summary).toList(),
                List.of(),
                false);
    }

    @Override
    public void write(ModelCleanupAction action, Runnable guard) {
        SimulatedKubernetesWrite write = switch (action) {
            case ModelCleanupAction.StopNewClaims _ -> SimulatedKubernetesWrite.create(model, claimQuota());
            case ModelCleanupAction.Retain(String name) ->
                SimulatedKubernetesWrite.update(model, named(volumes, name), volume -> volume.retained = true);
            case ModelCleanupAction.DeleteClaim(String name) ->
                SimulatedKubernetesWrite.delete(model, named(claims, name));
            case ModelCleanupAction.DeleteNamespace _ -> SimulatedKubernetesWrite.delete(model, namespace);
            case ModelCleanupAction.DeleteClusterScoped(var object) ->
                SimulatedKubernetesWrite.delete(model, named(bindings, object.name()));
        };
        try {
            apiServer.write(write, guard);
        } catch (ClusterException e) {
            throw translated(e);
        }
    }

    private SimulatedObject claimQuota() {
        var created = new SimulatedObject(Kind.QUOTA
                .type
                .named(ClaimQuota.NAME)
                .withAll(Map.of("namespace", namespace.key.name(), "labels", StewardLabels.of(model)), "metadata")
                .with("0", "spec", "hard", "persistentvolumeclaims"));
        created.parent = namespace;
        return created;
    }

    private static KubernetesObjectSummary summary(SimulatedObject object) {
        return new KubernetesObjectSummary(
                object.key.kind().type.kind(),
                object.key.name(),
                object.terminating,
                object.hasFinalizer ? List.of(SimulatedObjectJson.FINALIZER) : List.of());
    }

    private static SimulatedObject named(List<SimulatedObject> objects, String name) {
        return objects.stream()
                .filter(object -> object.key.name().equals(name))
                .findAny()
                .orElseThrow();
    }

    private static ClusterCallException translated(ClusterException failure) {
        return new ClusterCallException(
                failure.kind() == ClusterException.Kind.UNREACHABLE
                        ? KubernetesCallFailure.NO_ANSWER
                        : new KubernetesCallFailure(Reason.CLUSTER_REFUSED, failure.getMessage()));
    }
}
