package dev.steward.sandbox.server;

import dev.steward.sandbox.host.Poll;
import dev.steward.sandbox.host.PrivateFiles;
import dev.steward.sandbox.host.SandboxException;
import dev.steward.sandbox.host.Teardown;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.k3s.K3sContainer;
import org.testcontainers.utility.DockerImageName;

/** A whole cluster in one Docker container, which is removed when it stops. {@link LoopbackPorts} keeps it local. */
record K3s() implements ClusterSource {
    private static final String IMAGE = "rancher/k3s:v1.34.3-k3s1";
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    static boolean dockerAnswers() {
        try {
            // Unlike isDockerAvailable, this finds the engine without pulling or starting anything.
            return DockerClientFactory.instance().getTransportConfig() != null;
        } catch (IllegalStateException none) {
            return false;
        }
    }

    @Override
    public Kind kind() {
        return Kind.K3S;
    }

    @Override
    public String description() {
        return "k3s in Docker: containers really run, and the cluster is new and empty at every start";
    }

    @Override
    public Cluster open(Path dir) {
        Path home = PrivateFiles.directory(dir);
        return Teardown.unlessBuilt(teardown -> {
            Path kubeconfig = PrivateFiles.write(home.resolve("kubeconfig"), startContainer(teardown));
            try (KubernetesClient probe = Kubeconfigs.probe(kubeconfig)) {
                if (!Poll.until(START_LIMIT, () -> Kubeconfigs.serves(probe, Kubeconfigs.DEFAULT_ACCOUNT))) {
                    throw new SandboxException("k3s started, but does not answer at " + probe.getMasterUrl() + ".");
                }
            }
            KubernetesClient client = Kubeconfigs.client(kubeconfig);
            teardown.add(client);
            return new Cluster(this, kubeconfig, client, teardown);
        });
    }

    private static String startContainer(Teardown teardown) {
        try {
            var container = new K3sContainer(DockerImageName.parse(IMAGE)).withStartupTimeout(START_LIMIT);
            teardown.add(container);
            container.start();
            return container.getKubeConfigYaml();
        } catch (RuntimeException e) {
            throw new SandboxException(
                    "Docker could not start %s (%s).".formatted(IMAGE, ExceptionUtils.getRootCauseMessage(e)), e);
        }
    }
}
