package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import java.time.Instant;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a model's volumes from all others, including those of an earlier or later model of the same name. It never
 * lists the cluster's volumes, because a bound claim names its volume and the cache's index finds the rest.
 *
 * @param namespace the namespace that the destroy is working on
 * @param claims the UIDs of the claims that the model has or had
 */
record ModelVolumeFilter(@Nullable KubernetesObject namespace, Set<String> claims) {

    /**
     * Returns the names of the volumes that may be the model's.
     *
     * @param named those that its claims name, and those that it was seen to have before
     */
    SortedSet<String> candidates(ClusterScopedCache cache, Stream<String> named) {
        Stream<KubernetesObject> indexed = Stream.concat(
                claims.stream().flatMap(cache::volumesOfClaim),
                Stream.ofNullable(namespace).flatMap(it -> cache.volumesClaimedIn(it.name())));
        return Stream.concat(named, indexed.filter(this::includes).map(KubernetesObject::name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    boolean includes(KubernetesObject volume) {
        String claim = PersistentVolumeFields.claim(volume).orElse(null);
        if (claim == null || namespace == null) {
            return claim != null && claims.contains(claim);
        }
        boolean inThisNamespace = namespace.name().equals(PersistentVolumeFields.claimNamespace(volume));
        boolean outlivesClaim = PersistentVolumeFields.reclaimOutcome(volume) != ReclaimOutcome.DELETED;
        if (claims.contains(claim)) {
            // A volume that is deleted with another namespace of the model is awaited only after this namespace has
            // gone.
            return inThisNamespace || outlivesClaim;
        }
        // The volume's claim went before the destroy, as when an application is removed. It is listed, but never
        // written to.
        return inThisNamespace && outlivesClaim && !createdAt(volume).isBefore(createdAt(namespace));
    }

    private static Instant createdAt(KubernetesObject object) {
        return Instant.parse(object.at("metadata").text("creationTimestamp").orElseThrow());
    }
}
