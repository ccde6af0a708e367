package dev.steward.sandbox.server;

import java.nio.file.Path;
import java.util.Optional;

/** Where a {@link RunningKubernetesCluster} comes from. */
public sealed interface ClusterProvider permits CondaControlPlane, K3sControlPlane, ExistingKubernetesCluster {
    enum Kind {
        CONDA,
        K3S,
        GIVEN
    }

    /** Returns the cluster of the file's current context. The sandbox uses it, but never starts or stops it. */
    static ClusterProvider given(Path kubeconfig) {
        return new ExistingKubernetesCluster(kubeconfig.toAbsolutePath());
    }

    Kind kind();

    /** Returns one line that tells the user which parts of this cluster are real. */
    String description();

    /** Returns the kubectl that comes with the cluster, if there is one. */
    default Optional<Path> kubectl() {
        return Optional.empty();
    }

    /** Returns once the cluster answers. Its files go in {@code dir}. A failure leaves nothing running. */
    RunningKubernetesCluster open(Path dir);
}
