package dev.steward.undertaker.cluster;

import dev.steward.kubernetes.ClusterException;
import java.util.Optional;
import java.util.function.Supplier;

/** Makes a listing that needs a right that an operator may withhold. */
final class RbacTolerantLister {
    private RbacTolerantLister() {}

    /** Returns nothing if Kubernetes refuses the listing, or no longer serves the kind. */
    static <T> Optional<T> read(Supplier<T> listing) {
        try {
            return Optional.of(listing.get());
        } catch (ClusterException e) {
            if (e.kind() == ClusterException.Kind.UNREACHABLE || e.kind() == ClusterException.Kind.UNAUTHENTICATED) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
