import dev.steward.sandbox.node.SimulatedNode;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;

/** The agent of the k3s stand-in. */
void main() throws InterruptedException {
    SimulatedNode.start(new KubernetesClientBuilder().build());
    Thread.currentThread().join();
}
