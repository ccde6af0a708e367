package dev.steward.undertaker.model;

import static java.util.stream.Collectors.toSet;

import dev.steward.events.value.ModelStorage;
import dev.steward.undertaker.model.Sighting.Claim;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Clears a model from Kubernetes. A destroy and the sweep after force both go by these rules. */
record Teardown(@Nullable ModelStorage storage, Sighting seen) {
    /** A report follows each so many writes. */
    static final int BATCH = 250;

    /** The storage rule. Once the namespace is being deleted no choice can stop that, and the volumes are rescued. */
    Optional<Step> choiceNeeded() {
        if (storage != null || seen.claims().isEmpty() || !seen.isActive()) {
            return Optional.empty();
        }
        return Optional.of(new Step(
                "StorageChoiceNeeded",
                "The model has volumes. Send steward.model.dying again with storage: destroy or release",
                seen.claims().stream()
                        .map(claim ->
                                new Obstacle(claim.item().kind(), claim.item().name(), "may hold data"))
                        .toList(),
                List.of()));
    }

    /** What cannot wait for the model to be empty, because the namespace is already being deleted. */
    List<Action> rescues() {
        return seen.isActive() ? List.of() : retains();
    }

    List<Obstacle> held() {
        return seen.going().stream().filter(Item::isHeld).map(Item::obstacle).toList();
    }

    /**
     * Nothing once all is gone that is to go. Cluster-scoped objects go beside the other steps: a webhook of the model's
     * may be what refuses those.
     */
    Optional<Step> next() {
        Optional<Step> inside = keepData().or(this::deleteNamespace).or(this::awaitVolumes);
        List<Item> outside = seen.clusterScoped();
        if (outside.isEmpty()) {
            return inside;
        }
        Step step = inside.orElse(new Step(
                "ClusterObjectsRemain", "Waiting for the objects outside the namespace to go", List.of(), List.of()));
        Stream<Action> deletes = outside.stream()
                .filter(item -> !item.terminating())
                .limit(BATCH)
                .map(item -> new Action.DeleteClusterScoped(item.resource()));
        return Optional.of(new Step(
                step.reason(),
                step.message() + ". Cluster-scoped objects left: " + outside.size(),
                Stream.concat(step.obstacles().stream(), outside.stream().map(Item::obstacle))
                        .toList(),
                Stream.concat(step.actions().stream(), deletes).toList()));
    }

    /** Unless data may go, makes sure that no volume which would go with its claim exists or can still appear. */
    private Optional<Step> keepData() {
        List<Action> retains = retains();
        if (!retains.isEmpty()) {
            return securing(
                    seen.erasableVolumes().stream()
                            .map(volume -> new Obstacle(volume.kind(), volume.name(), "is not yet set to Retain"))
                            .toList(),
                    retains);
        }
        if (storage == ModelStorage.DESTROY || !seen.isActive()) {
            return Optional.empty();
        }
        var fence = List.of(new Obstacle("ResourceQuota", Sighting.Fence.NAME, "does not yet keep new claims out"));
        return switch (seen.fence()) {
            case MISSING -> securing(fence, List.of(new Action.StopNewClaims()));
            case PENDING -> securing(fence, List.of());
            case ENFORCED -> settleClaims();
        };
    }

    private List<Action> retains() {
        if (storage == ModelStorage.DESTROY || seen.namespace() == null) {
            return List.of();
        }
        return seen.erasableVolumes().stream()
                .limit(BATCH)
                .<Action>map(volume -> new Action.Retain(volume.name()))
                .toList();
    }

    private Optional<Step> settleClaims() {
        Set<String> bound = seen.volumes().stream().map(Sighting.Volume::claim).collect(toSet());
        List<Item> unbound = seen.claims().stream()
                .filter(claim -> !bound.contains(claim.uid()))
                .map(Claim::item)
                .toList();
        if (unbound.isEmpty()) {
            return Optional.empty();
        }
        return securing(
                unbound.stream()
                        .map(claim -> claim.isHeld()
                                ? claim.obstacle()
                                : new Obstacle(claim.kind(), claim.name(), "could still get a volume"))
                        .toList(),
                unbound.stream()
                        .filter(claim -> !claim.terminating())
                        .limit(BATCH)
                        .<Action>map(claim -> new Action.DeleteClaim(claim.name()))
                        .toList());
    }

    private Optional<Step> deleteNamespace() {
        Item namespace = seen.namespace();
        if (namespace == null) {
            return Optional.empty();
        }
        Obstacle itself = namespace.obstacle();
        if (!seen.holdUp().isEmpty()) {
            itself = new Obstacle(itself.kind(), itself.name(), itself.reason() + ". " + seen.holdUp());
        }
        return Optional.of(new Step(
                "NamespaceRemains",
                "Waiting for the namespace to go",
                Stream.concat(
                                Stream.of(itself),
                                Stream.concat(seen.laterNamespaces().stream(), seen.contents().stream())
                                        .map(Item::obstacle))
                        .toList(),
                namespace.terminating() ? List.of() : List.of(new Action.DeleteNamespace())));
    }

    private Optional<Step> awaitVolumes() {
        List<Obstacle> going =
                seen.erasableVolumes().stream().map(Item::obstacle).toList();
        return going.isEmpty()
                ? Optional.empty()
                : Optional.of(new Step("VolumesRemain", "Waiting for the volumes to go", going, List.of()));
    }

    private static Optional<Step> securing(List<Obstacle> obstacles, List<Action> actions) {
        return Optional.of(new Step("SecuringVolumes", "Making sure that no data is lost", obstacles, actions));
    }
}
