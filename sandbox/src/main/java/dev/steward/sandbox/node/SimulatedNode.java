package dev.steward.sandbox.node;

import dev.steward.sandbox.host.CloseableStack;
import io.fabric8.kubernetes.api.model.NodeBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Store;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Simulates the only node of a control plane. After any change, it looks at all pods and volumes and takes the next
 * step for each. Its caches may lag, so every write is conditional on the resource version that it saw.
 */
public final class SimulatedNode implements AutoCloseable {
    static final String NAME = "simulated";
    static final String ADDRESS = "127.0.0.1";

    private static final Logger LOG = LoggerFactory.getLogger(SimulatedNode.class);
    private static final int WRITERS = 4;

    private final Semaphore changes = new Semaphore(1);
    private final CloseableStack resources;

    private SimulatedNode(CloseableStack resources) {
        this.resources = resources;
    }

    /** Registers the node and the default storage class, and runs until it is closed. The caller closes the client. */
    public static SimulatedNode start(KubernetesClient client) {
        return CloseableStack.closeOnFailure(resources -> {
            var node = new SimulatedNode(resources);
            node.join(client);
            return node;
        });
    }

    @Override
    public void close() {
        resources.close();
    }

    private void join(KubernetesClient client) {
        var claims = watch(client.persistentVolumeClaims().inAnyNamespace());
        var pods = new SimulatedPods(
                client,
                watch(client.pods().inAnyNamespace()),
                new PodPrerequisites(
                        claims,
                        watch(client.secrets().inAnyNamespace()),
                        watch(client.configMaps().inAnyNamespace())));
        var storage = new SimulatedVolumeProvisioner(
                client,
                claims,
                watch(client.persistentVolumes()),
                watch(client.storage().v1().storageClasses()));
        register(client);
        storage.createDefaultClass();

        ExecutorService writers =
                Executors.newFixedThreadPool(WRITERS, Thread.ofVirtual().factory());
        Thread loop = Thread.ofVirtual()
                .name("simulated-node")
                .start(() -> work(writers, () -> Stream.concat(storage.nextSteps(), pods.nextSteps())));
        resources.add(() -> {
            loop.interrupt();
            loop.join();
            writers.close();
        });
    }

    private void work(ExecutorService writers, Supplier<Stream<Runnable>> nextSteps) {
        try {
            while (true) {
                // The timeout makes the loop retry failed steps even if nothing changes.
                boolean _ = changes.tryAcquire(1, TimeUnit.SECONDS);
                changes.drainPermits();
                try {
                    writers.invokeAll(nextSteps
                            .get()
                            .map(step -> Executors.callable(() -> attempt(step)))
                            .toList());
                } catch (RuntimeException e) {
                    LOG.warn("The simulated node could not plan its next steps", e);
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private static void attempt(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            boolean staleView = e instanceof KubernetesClientException refused
                    && List.of(HttpURLConnection.HTTP_CONFLICT, HttpURLConnection.HTTP_NOT_FOUND)
                            .contains(refused.getCode());
            if (!staleView && !Thread.currentThread().isInterrupted()) {
                LOG.warn("The simulated node will try a step again: {}", e.toString());
            }
        }
    }

    private <T> Store<T> watch(Informable<T> informable) {
        SharedIndexInformer<T> informer = informable.inform(new ResourceEventHandler<T>() {
            @Override
            public void onAdd(T added) {
                changes.release();
            }

            @Override
            public void onUpdate(T before, T after) {
                changes.release();
            }

            @Override
            public void onDelete(T deleted, boolean finalStateUnknown) {
                changes.release();
            }
        });
        resources.add(informer);
        return informer.getStore();
    }

    /** Creates the Node object. Without it, the control plane would garbage-collect the pods as orphans. */
    private static void register(KubernetesClient client) {
        var node = client.resource(new NodeBuilder()
                .withNewMetadata()
                .withName(NAME)
                .addToLabels("kubernetes.io/hostname", NAME)
                .endMetadata()
                .withNewStatus()
                .addNewAddress(ADDRESS, "InternalIP")
                .addNewCondition()
                .withType("Ready")
                .withStatus("True")
                .withReason("Simulated")
                .withMessage("Containers do not really run on this node.")
                .endCondition()
                .endStatus()
                .build());
        if (node.get() == null) {
            node.create();
        }
    }
}
