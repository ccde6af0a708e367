package dev.steward.undertaker.cluster;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.undertaker.model.Sighting.Fate;
import java.time.Instant;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a model's volumes from all others, those of an earlier or later model of its name included. It never lists the
 * cluster's volumes: a bound claim names its own, and the cache's index finds the rest.
 *
 * @param namespace the one that is being taken down
 * @param claims the UIDs of the claims that the model has or had
 */
record ModelVolumes(@Nullable KubernetesObject namespace, Set<String> claims) {

    /**
     * Returns the names of the volumes that may be the model's.
     *
     * @param named those that its claims name, and those that it was seen to have before
     */
    SortedSet<String> candidates(Watches watches, Stream<String> named) {
        Stream<KubernetesObject> indexed = Stream.concat(
                claims.stream().flatMap(watches::volumesOfClaim),
                Stream.ofNullable(namespace).flatMap(it -> watches.volumesClaimedIn(it.name())));
        return Stream.concat(named, indexed.filter(this::includes).map(KubernetesObject::name))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    boolean includes(KubernetesObject volume) {
        String claim = Volumes.claim(volume).orElse(null);
        if (claim == null || namespace == null) {
            return claim != null && claims.contains(claim);
        }
        boolean here = namespace.name().equals(Volumes.claimNamespace(volume));
        boolean outlivesClaim = Volumes.fate(volume) != Fate.ERASED;
        if (claims.contains(claim)) {
            // One that goes with an earlier namespace of the model is awaited after this one has gone.
            return here || outlivesClaim;
        }
        // Its claim went before the destroy, as with an application's removal. It is listed and never written to.
        return here && outlivesClaim && !made(volume).isBefore(made(namespace));
    }

    private static Instant made(KubernetesObject object) {
        return Instant.parse(object.at("metadata").text("creationTimestamp").orElseThrow());
    }
}
