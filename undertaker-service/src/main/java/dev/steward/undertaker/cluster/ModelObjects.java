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
import dev.steward.kubernetes.Owner;
import dev.steward.kubernetes.ResourceType;
import dev.steward.undertaker.model.Action;
import dev.steward.undertaker.model.Failure;
import dev.steward.undertaker.model.Item;
import dev.steward.undertaker.model.Sighting;
import dev.steward.undertaker.model.Survey;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A model's objects, as they were read once. Actions apply to exactly those versions. */
public final class ModelObjects {
    /** After so many writes in a row without an answer, the others are not tried. */
    private static final int UNANSWERED = 3;

    private final ClusterClient kubernetes;
    private final Watches watches;
    private final ModelUuid model;
    private final List<KubernetesObject> namespaces;
    private final @Nullable KubernetesObject namespace;
    private Sighting.Fence fence = Sighting.Fence.MISSING;
    private List<KubernetesObject> claims = List.of();
    private final List<KubernetesObject> volumes = new ArrayList<>();
    private List<Item> contents = List.of();
    private ClusterScoped clusterScoped = ClusterScoped.NONE;
    private boolean hasCachedVolumes;

    private ModelObjects(
            ClusterClient kubernetes, Watches watches, ModelUuid model, List<KubernetesObject> namespaces) {
        this.kubernetes = kubernetes;
        this.watches = watches;
        this.model = model;
        this.namespaces = namespaces;
        this.namespace = namespaces.isEmpty() ? null : namespaces.getFirst();
    }

    /**
     * Namespaces and claims are always read from the API server.
     *
     * @param fresh so is each volume
     */
    public static ModelObjects read(
            ClusterClient kubernetes, Watches watches, ModelUuid model, Survey survey, boolean fresh)
            throws InterruptedException {
        var names = new LinkedHashSet<>(survey.namespaces());
        if (survey.dying()) {
            watches.awaitCurrent();
            watches.namespaces(model).forEach(labelled -> names.add(labelled.name()));
        }
        // A destroy finishes with a namespace that is being deleted before it begins with another. Without a choice
        // about storage, it has to see first whether one of the others has claims.
        boolean terminatingFirst = survey.storage() != null;
        List<KubernetesObject> namespaces = names.stream()
                .flatMap(name -> kubernetes.get(ResourceType.NAMESPACE, "", name).stream())
                .filter(Owner.of(model)::owns)
                .sorted(comparing(found -> survey.dying() && found.isTerminating() != terminatingFirst))
                .toList();
        var objects = new ModelObjects(kubernetes, watches, model, namespaces);
        if (survey.dying()) {
            objects.readRemains(survey, fresh);
        }
        return objects;
    }

    /** The fence is read before the claims, and those before the volumes, so that none can slip in between. */
    private void readRemains(Survey survey, boolean fresh) {
        if (namespace != null) {
            if (namespace.isTerminating()) {
                contents = Contents.ofTerminating(kubernetes, namespace);
            } else {
                contents = Contents.ofApplications(kubernetes, model, namespace, survey.search());
                fence = ClaimFence.read(kubernetes, model, namespace);
            }
            claims = kubernetes.list(
                    ResourceType.CLAIM, namespace.name(), Map.of(), claim -> Items.summary(claim, "spec.volumeName"));
        }
        // The claims of a namespace that is being deleted go at any moment, so saving their volumes cannot wait for a
        // watch.
        boolean isRescue = namespace != null && namespace.isTerminating() && survey.storage() != ModelStorage.DESTROY;
        readVolumes(survey, fresh || isRescue);
        if (namespace != null && !(claims.isEmpty() && volumes.isEmpty()) && !isStillThere(namespace)) {
            throw new Overtaken();
        }
        clusterScoped = ClusterScoped.read(kubernetes, watches, model);
    }

    private void readVolumes(Survey survey, boolean fresh) {
        var own = new ModelVolumes(
                namespace,
                Stream.concat(survey.claims().stream(), claims.stream().map(KubernetesObject::uid))
                        .collect(toSet()));
        Stream<String> bound = claims.stream().flatMap(claim -> claim.at("spec").text("volumeName").stream());
        for (String name : own.candidates(watches, Stream.concat(bound, survey.volumes().stream()))) {
            Optional<KubernetesObject> cached = watches.volume(name).filter(volume -> !fresh && own.includes(volume));
            hasCachedVolumes |= cached.isPresent();
            cached.or(() -> kubernetes.get(ResourceType.VOLUME, "", name).map(Volumes::summary))
                    .filter(own::includes)
                    .ifPresent(volumes::add);
        }
    }

    /** Storage is found by the namespace's name, which may have passed to another model during a slow look. */
    private boolean isStillThere(KubernetesObject read) {
        return kubernetes
                .get(ResourceType.NAMESPACE, "", read.name())
                .filter(now -> now.uid().equals(read.uid()))
                .isPresent();
    }

    public boolean hasCachedVolumes() {
        return hasCachedVolumes;
    }

    public Sighting sighting() {
        return new Sighting(
                namespace == null ? null : Items.ofNamespace(namespace),
                namespaces.stream().skip(1).map(Items::ofNamespace).toList(),
                namespace == null ? "" : Contents.holdUp(namespace),
                fence,
                claims.stream()
                        .map(claim -> new Sighting.Claim(Items.of(claim), claim.uid()))
                        .toList(),
                volumes.stream().map(Volumes::sighting).toList(),
                contents,
                Items.of(clusterScoped.deletable()),
                Items.of(clusterScoped.shared()));
    }

    /**
     * One write that fails does not hold up the others.
     *
     * @return the first failure, unless some write succeeded
     */
    public Optional<Failure> carryOut(List<Action> actions, Runnable guard) {
        GuardedWriter writer = watches.writer(model, guard);
        var failures = new ArrayList<Failure>();
        boolean progressed = false;
        int unanswered = 0;
        for (Action action : actions) {
            try {
                write(writer, action);
                progressed = true;
                unanswered = 0;
            } catch (ClusterException e) {
                failures.add(failure("The request to " + action.describe() + " has failed. ", e));
                unanswered = e.kind() == ClusterException.Kind.UNREACHABLE ? unanswered + 1 : 0;
            }
            if (unanswered == UNANSWERED || Thread.currentThread().isInterrupted()) {
                break;
            }
        }
        return progressed ? Optional.empty() : failures.stream().findFirst();
    }

    /** A conflict is reported only once it has lasted, and is then a refusal like any other. */
    public static Failure failure(String context, ClusterException cause) {
        return new Failure(
                cause.kind() == ClusterException.Kind.STALE
                        ? Failure.REFUSED
                        : cause.kind().reason(),
                context + cause.getMessage(),
                cause.retryAfter());
    }

    private void write(GuardedWriter writer, Action action) {
        switch (action) {
            case Action.StopNewClaims _ -> writer.create(ClaimFence.manifest(model, requireNonNull(namespace)));
            case Action.Retain(String volume) -> writer.retain(named(volumes, volume), requireNonNull(namespace));
            case Action.DeleteClaim(String claim) -> writer.deleteFrom(requireNonNull(namespace), named(claims, claim));
            case Action.DeleteNamespace _ -> writer.delete(requireNonNull(namespace));
            case Action.DeleteClusterScoped(Resource object) ->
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
