package dev.steward.undertaker.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.kubernetes.Kubernetes;
import dev.steward.kubernetes.Labels;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.Writer;
import dev.steward.undertaker.model.Action;
import dev.steward.undertaker.model.Life;
import dev.steward.undertaker.model.Progress;
import dev.steward.undertaker.model.Sighting;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceCondition;
import io.fabric8.kubernetes.api.model.ObjectReference;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A model's namespace and storage, as they were read once. Actions apply to exactly those versions. */
public final class ModelObjects {
    private final Kubernetes kubernetes;
    private final ModelUuid model;
    private final ModelName name;
    private final @Nullable Namespace namespace;
    private Sighting.Fence fence = Sighting.Fence.MISSING;
    private List<PersistentVolumeClaim> claims = List.of();
    private List<PersistentVolume> volumes = List.of();

    private ModelObjects(Kubernetes kubernetes, ModelUuid model, ModelName name, @Nullable Namespace namespace) {
        this.kubernetes = kubernetes;
        this.model = model;
        this.name = name;
        this.namespace = namespace;
    }

    /** Storage is read only while it matters: for a dying model that is not yet gone. */
    public static ModelObjects read(Kubernetes kubernetes, ModelUuid model, ModelName name, Life life) {
        var objects = new ModelObjects(
                kubernetes, model, name, kubernetes.namespace(name, model).orElse(null));
        boolean gone = objects.namespace == null && life.progress().stage() == Progress.Stage.REMOVED;
        if (life.model().dying() != null && !gone) {
            objects.readStorage(Set.copyOf(life.progress().volumes()));
        }
        return objects;
    }

    private void readStorage(Set<String> noted) {
        if (namespace != null) {
            fence = ClaimFence.read(kubernetes, name);
            claims = kubernetes.list(PersistentVolumeClaim.class, name, Map.of());
        }
        if (!claims.isEmpty() || !noted.isEmpty()) {
            Set<String> claimed =
                    claims.stream().map(claim -> claim.getMetadata().getUid()).collect(toSet());
            volumes = kubernetes.inventory().volumes().stream()
                    .filter(volume -> {
                        ObjectReference claim = volume.getSpec().getClaimRef();
                        return claim != null
                                && name.value().equals(claim.getNamespace())
                                && (claimed.contains(claim.getUid())
                                        || noted.contains(volume.getMetadata().getName()));
                    })
                    .toList();
        }
    }

    public Sighting sighting() {
        Set<String> bound = volumes.stream()
                .map(volume -> volume.getSpec().getClaimRef().getUid())
                .collect(toSet());
        return new Sighting(
                namespace == null
                        ? Sighting.Namespace.MISSING
                        : namespace.isMarkedForDeletion() ? Sighting.Namespace.TERMINATING : Sighting.Namespace.ACTIVE,
                namespace == null ? "" : holdUp(namespace),
                fence,
                claims.stream()
                        .map(claim -> new Sighting.Claim(
                                claim.getMetadata().getName(),
                                bound.contains(claim.getMetadata().getUid()),
                                claim.isMarkedForDeletion()))
                        .toList(),
                volumes.stream()
                        .map(volume -> new Sighting.Volume(
                                volume.getMetadata().getName(),
                                "Retain".equals(volume.getSpec().getPersistentVolumeReclaimPolicy()),
                                "Failed".equals(volume.getStatus().getPhase())))
                        .toList());
    }

    /** Stops at the first that fails. */
    public void carryOut(List<Action> actions, Runnable guard) {
        Writer writer = kubernetes.writer(Labels.of(model), guard);
        Namespace ours = requireNonNull(namespace);
        for (Action action : actions) {
            switch (action) {
                case Action.StopNewClaims _ -> writer.create(ClaimFence.manifest(model, name));
                case Action.Retain(String volume) -> writer.retain(Names.among(volumes, volume), ours);
                case Action.DeleteClaim(String claim) -> writer.deleteFrom(ours, Names.among(claims, claim));
                case Action.DeleteNamespace _ -> writer.delete(ours);
            }
        }
    }

    private static String holdUp(Namespace namespace) {
        return namespace.getStatus().getConditions().stream()
                .filter(condition -> "True".equals(condition.getStatus()))
                .map(NamespaceCondition::getMessage)
                .collect(joining("; "));
    }
}
