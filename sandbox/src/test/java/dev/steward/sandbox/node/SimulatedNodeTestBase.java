package dev.steward.sandbox.node;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.steward.sandbox.server.ClusterProvider;
import dev.steward.sandbox.server.SharedServers;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a namespace of its own on the cluster with the simulated node. */
abstract class SimulatedNodeTestBase {
    static final PatchContext MERGE = PatchContext.of(PatchType.JSON_MERGE);

    final String namespace = "test-" + UUID.randomUUID();
    KubernetesClient client;

    @BeforeEach
    void createNamespace() {
        assumeTrue(SharedServers.cluster().source().kind() == ClusterProvider.Kind.CONDA, "k3s has a real node");
        client = SharedServers.cluster().client();
        client.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(namespace)
                        .endMetadata()
                        .build())
                .create();
    }

    void create(String manifest) {
        client.resource(manifest).inNamespace(namespace).create();
    }

    List<Pod> pods() {
        return client.pods().inNamespace(namespace).list().getItems();
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await().atMost(Duration.ofSeconds(90)).ignoreExceptions().untilAsserted(assertion);
    }
}
