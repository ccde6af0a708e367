package dev.steward.sandbox.server;

import java.nio.file.Path;
import java.util.Optional;

/** Where a {@link Cluster} comes from. */
public sealed interface ClusterSource permits CondaControlPlane, K3s, GivenCluster {
    enum Kind {
        CONDA,
        K3S,
        GIVEN
    }

    /** The cluster of the file's current context, which is used but never started or stopped. */
    static ClusterSource given(Path kubeconfig) {
        return new GivenCluster(kubeconfig.toAbsolutePath());
    }

    Kind kind();

    /** A line for the user on what is real about this cluster. */
    String description();

    /** The kubectl that comes with it, if any. */
    default Optional<Path> kubectl() {
        return Optional.empty();
    }

    /** Returns once the cluster answers. Its files go in {@code dir}. A failure leaves nothing running. */
    Cluster open(Path dir);
}
