package dev.steward.kubernetes;

import static org.awaitility.Awaitility.await;

import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import dev.steward.sandbox.server.SharedServers;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceBuilder;
import io.fabric8.kubernetes.api.model.ServicePortBuilder;
import io.fabric8.kubernetes.api.model.ServiceSpecBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.apps.StatefulSetBuilder;
import io.fabric8.kubernetes.api.model.apps.StatefulSetSpecBuilder;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a namespace, a writer for one application in it, and that application's objects. */
abstract class KubernetesNamespaceTestBase {
    static final KubernetesClient others = SharedServers.cluster().client();
    static final ResourceMatcher MATCHER = ResourceMatcher.DEFAULT;
    static ClusterClient kubernetes;

    final ModelUuid model = new ModelUuid(UUID.randomUUID().toString());
    final ModelName namespace = new ModelName("m-" + model);
    final Map<String, String> labels = StewardLabels.of(model, new ApplicationName("db"));
    final ResourceOwner owner = new ResourceOwner(model, new ApplicationName("db"));
    final GuardedWriter writer = kubernetes.writer(owner, () -> {});

    @BeforeAll
    static void connect() {
        kubernetes = TestClusterClients.of(
                Config.fromKubeconfig(SharedServers.cluster().kubeconfig().toFile()));
    }

    @AfterAll
    static void disconnect() {
        kubernetes.close();
    }

    @BeforeEach
    void createNamespace() {
        others.resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(namespace.value())
                        .endMetadata()
                        .build())
                .create();
    }

    static KubernetesObject json(HasMetadata typed) {
        return kubernetes.toObject(typed);
    }

    void create(HasMetadata wanted) {
        writer.create(json(wanted), MATCHER);
    }

    void apply(HasMetadata wanted, HasMetadata live) {
        writer.apply(json(wanted), json(live), MATCHER, UnaryOperator.identity());
    }

    static boolean differs(HasMetadata wanted, HasMetadata live) {
        return !MATCHER.matches(json(wanted), json(live));
    }

    <T extends HasMetadata> T live(Class<T> kind) {
        return kubernetes.get(kind, namespace, "db").orElseThrow();
    }

    /** Returns the StatefulSet once its controller has stopped writing to it. */
    StatefulSet settled() {
        return await().atMost(Duration.ofSeconds(60))
                .until(
                        () -> live(StatefulSet.class),
                        set -> set.getStatus().getObservedGeneration() != null
                                && set.getSpec()
                                        .getReplicas()
                                        .equals(set.getStatus().getAvailableReplicas()));
    }

    private ObjectMeta metadata() {
        return new ObjectMetaBuilder()
                .withName("db")
                .withNamespace(namespace.value())
                .withLabels(labels)
                .build();
    }

    ConfigMap settings(Map<String, String> data) {
        return new ConfigMapBuilder().withMetadata(metadata()).withData(data).build();
    }

    Service service(int port) {
        return new ServiceBuilder()
                .withMetadata(metadata())
                .withSpec(new ServiceSpecBuilder()
                        .withSelector(labels)
                        .withPorts(new ServicePortBuilder().withPort(port).build())
                        .build())
                .build();
    }

    StatefulSet workload(int replicas) {
        var container = new ContainerBuilder()
                .withName("db")
                .withImage("postgres:17")
                .withResources(new ResourceRequirementsBuilder()
                        .addToRequests("cpu", new Quantity("0.5"))
                        .build())
                .withReadinessProbe(new ProbeBuilder()
                        .withInitialDelaySeconds(0)
                        .withNewExec()
                        .withCommand("true")
                        .endExec()
                        .build())
                .build();
        var template = new PodTemplateSpecBuilder()
                .withMetadata(new ObjectMetaBuilder().withLabels(labels).build())
                .withSpec(new PodSpecBuilder().withContainers(container).build())
                .build();
        return new StatefulSetBuilder()
                .withMetadata(metadata())
                .withSpec(new StatefulSetSpecBuilder()
                        .withReplicas(replicas)
                        .withSelector(new LabelSelectorBuilder()
                                .withMatchLabels(labels)
                                .build())
                        .withTemplate(template)
                        .build())
                .build();
    }
}
