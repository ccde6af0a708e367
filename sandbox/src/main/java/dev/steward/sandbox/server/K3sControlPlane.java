package dev.steward.sandbox.server;

import dev.steward.sandbox.host.CloseableStack;
import dev.steward.sandbox.host.OwnerOnlyFiles;
import dev.steward.sandbox.node.SimulatedNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.k3s.K3sContainer;
import org.testcontainers.utility.DockerImageName;

/**
 * Runs k3s's control plane in a Docker container, which is removed when it stops. The simulated node replaces k3s's
 * own, so that tests see the same cluster from either source. {@link LoopbackPortBinder} binds its port to loopback.
 */
record K3sControlPlane() implements ClusterProvider {
    private static final String IMAGE = "rancher/k3s:v1.34.3-k3s1";

    static boolean dockerIsAvailable() {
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
        return "k3s in Docker, new and empty at every start, with a simulated node, so containers do not really run";
    }

    @Override
    public RunningKubernetesCluster open(Path dir) {
        Path home = OwnerOnlyFiles.directory(dir);
        return CloseableStack.closeOnFailure(resources -> {
            K3sContainer container = controlPlane();
            resources.add(container);
            TestcontainersServer.launch(container);
            Path kubeconfig = OwnerOnlyFiles.write(home.resolve("kubeconfig"), container.getKubeConfigYaml());
            KubernetesClient client = KubeconfigClients.client(kubeconfig);
            resources.add(client);
            KubernetesClient nodeClient = KubeconfigClients.client(kubeconfig);
            resources.add(nodeClient);
            resources.add(SimulatedNode.start(nodeClient));
            return new RunningKubernetesCluster(this, kubeconfig, client, resources);
        });
    }

    private static K3sContainer controlPlane() {
        var container = new K3sContainer(DockerImageName.parse(IMAGE));
        var command = new ArrayList<>(List.of(container.getCommandParts()));
        command.addAll(List.of(
                "--disable-agent",
                "--disable-scheduler",
                "--disable-cloud-controller",
                "--egress-selector-mode=disabled",
                "--disable=coredns,servicelb,local-storage,metrics-server"));
        CondaControlPlane.API_SERVER_SETTINGS.forEach(setting -> command.add("--kube-apiserver-arg=" + setting));
        CondaControlPlane.CONTROLLER_SETTINGS.forEach(
                setting -> command.add("--kube-controller-manager-arg=" + setting));
        // Only the agent needs privileges and the host's cgroups.
        container.setPrivilegedMode(false);
        container.setBinds(new ArrayList<>());
        // Testcontainers would wait for a line that the agent logs. The default account exists once the controllers
        // work.
        return container
                .withCommand(command.toArray(String[]::new))
                .waitingFor(Wait.forSuccessfulCommand("kubectl get serviceaccount default"));
    }
}
