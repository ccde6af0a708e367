package dev.steward.sandbox.server;

import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.SandboxException;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;

/** A running Kubernetes cluster. Closing it stops whatever its {@link ClusterProvider} started. */
public final class RunningKubernetesCluster implements AutoCloseable {
    private final ClusterProvider source;
    private final Path kubeconfig;
    private final KubernetesClient client;
    private final CloseableStack resources;
    private final Runnable apiServerRestart;

    RunningKubernetesCluster(
            ClusterProvider source, Path kubeconfig, KubernetesClient client, CloseableStack resources) {
        this(source, kubeconfig, client, resources, () -> {
            throw new SandboxException("Only a local control plane's API server can be restarted.");
        });
    }

    RunningKubernetesCluster(
            ClusterProvider source,
            Path kubeconfig,
            KubernetesClient client,
            CloseableStack resources,
            Runnable apiServerRestart) {
        this.apiServerRestart = apiServerRestart;
        this.source = source;
        this.kubeconfig = kubeconfig;
        this.client = client;
        this.resources = resources;
    }

    public ClusterProvider source() {
        return source;
    }

    /** Returns a kubeconfig that names only this cluster, and that only its owner can read. */
    public Path kubeconfig() {
        return kubeconfig;
    }

    /** Returns a client that is configured only by {@link #kubeconfig()}. It is shared, and closes with the cluster. */
    public KubernetesClient client() {
        return client;
    }

    /** Kills the API server, and returns once a new one answers. */
    public void restartApiServer() {
        apiServerRestart.run();
    }

    @Override
    public void close() {
        resources.close();
    }
}
