package dev.steward.undertaker.cluster;

import static java.util.Objects.requireNonNull;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.events.value.Resource;
import dev.steward.kubernetes.ClusterClient;
import dev.steward.kubernetes.ClusterException;
import dev.steward.kubernetes.GuardedWriter;
import dev.steward.kubernetes.Names;
import dev.steward.kubernetes.Owner;
import dev.steward.undertaker.model.Action;
import dev.steward.undertaker.model.Item;
import dev.steward.undertaker.model.Sighting;
import dev.steward.undertaker.model.Survey;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model's objects, as they were read once. Actions apply to exactly those versions. */
public final class ModelObjects {
    /** After so many writes in a row without an answer, the others are not tried. */
    private static final int UNANSWERED = 3;

    private final ClusterClient kubernetes;
    private final ModelUuid model;
    private final ModelName name;
    private final @Nullable Namespace namespace;
    private Sighting.Fence fence = Sighting.Fence.MISSING;
    private List<PersistentVolumeClaim> claims = List.of();
    private List<PersistentVolume> volumes = List.of();
    private List<Item> contents = List.of();
    private ClusterScoped clusterScoped = ClusterScoped.NONE;

    private ModelObjects(ClusterClient kubernetes, ModelUuid model, ModelName name, @Nullable Namespace namespace) {
        this.kubernetes = kubernetes;
        this.model = model;
        this.name = name;
        this.namespace = namespace;
    }

    public static ModelObjects read(ClusterClient kubernetes, ModelUuid model, ModelName name, Survey survey) {
        var objects = new ModelObjects(
                kubernetes, model, name, kubernetes.namespace(name, model).orElse(null));
        if (survey.dying()) {
            objects.readRemains(survey);
        }
        return objects;
    }

    /** The fence is read before the claims, and those before the volumes, so that none can slip in between. */
    private void readRemains(Survey survey) {
        var known = new HashSet<>(survey.claims());
        if (namespace != null && namespace.isMarkedForDeletion()) {
            contents = Contents.ofTerminating(kubernetes, namespace);
        } else if (namespace != null) {
            contents = Contents.ofApplications(kubernetes, model, name, survey.search());
            fence = ClaimFence.read(kubernetes, name);
        }
        if (namespace != null) {
            claims = kubernetes.list(PersistentVolumeClaim.class, name, Map.of());
            claims.forEach(claim -> known.add(claim.getMetadata().getUid()));
        }
        volumes = ModelVolumes.list(kubernetes, namespace, known);
        if (namespace != null && !(claims.isEmpty() && volumes.isEmpty()) && !isStillThere(namespace)) {
            throw new Overtaken();
        }
        if (survey.listsClusterScoped(namespace != null && namespace.isMarkedForDeletion())) {
            clusterScoped = ClusterScoped.read(kubernetes, model);
        }
    }

    /** Storage is found by the namespace's name, which may have passed to another model during a slow look. */
    private boolean isStillThere(Namespace read) {
        return kubernetes
                .namespace(name)
                .filter(now ->
                        now.getMetadata().getUid().equals(read.getMetadata().getUid()))
                .isPresent();
    }

    public Sighting sighting() {
        return new Sighting(
                namespace == null ? null : Items.ofNamespace(namespace),
                namespace == null ? "" : Contents.holdUp(namespace),
                fence,
                claims.stream()
                        .map(claim -> new Sighting.Claim(
                                Items.of(claim), claim.getMetadata().getUid()))
                        .toList(),
                volumes.stream().map(ModelVolumes::sighting).toList(),
                contents,
                Items.of(clusterScoped.deletable()),
                Items.of(clusterScoped.shared()));
    }

    /**
     * One write that fails does not hold up the others.
     *
     * @return the first failure, unless some write succeeded
     */
    public Optional<ClusterException> carryOut(List<Action> actions, Runnable guard) {
        GuardedWriter writer = kubernetes.writer(Owner.of(model), guard);
        var failures = new ArrayList<ClusterException>();
        boolean progressed = false;
        int unanswered = 0;
        for (Action action : actions) {
            try {
                write(writer, action);
                progressed = true;
                unanswered = 0;
            } catch (ClusterException e) {
                failures.add(e);
                unanswered = e.kind() == ClusterException.Kind.UNREACHABLE ? unanswered + 1 : 0;
            }
            if (unanswered == UNANSWERED || Thread.currentThread().isInterrupted()) {
                break;
            }
        }
        return progressed ? Optional.empty() : failures.stream().findFirst();
    }

    private void write(GuardedWriter writer, Action action) {
        switch (action) {
            case Action.StopNewClaims _ ->
                writer.create(kubernetes.toObject(ClaimFence.manifest(model, requireNonNull(namespace))));
            case Action.Retain(String volume) ->
                writer.retain(kubernetes.toObject(Names.among(volumes, volume)), namespaceObject());
            case Action.DeleteClaim(String claim) ->
                writer.deleteFrom(namespaceObject(), kubernetes.toObject(Names.among(claims, claim)));
            case Action.DeleteNamespace _ -> writer.delete(namespaceObject());
            case Action.DeleteClusterScoped(Resource object) ->
                clusterScoped.named(object).stream().map(kubernetes::toObject).forEach(writer::delete);
        }
    }

    private KubernetesObject namespaceObject() {
        return kubernetes.toObject(requireNonNull(namespace));
    }
}
