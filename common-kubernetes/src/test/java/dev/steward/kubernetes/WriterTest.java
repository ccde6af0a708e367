package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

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
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.github.resilience4j.circuitbreaker.CallNotPermittedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriterTest {
    private static final KubernetesClient others = SharedServers.cluster().client();
    private static Kubernetes kubernetes;

    private final ModelUuid model = new ModelUuid(UUID.randomUUID().toString());
    private final ModelName namespace = new ModelName("m-" + model);
    private final Map<String, String> labels = Labels.of(model, new ApplicationName("db"));
    private final Writer writer = kubernetes.writer(labels, () -> {});

    @BeforeAll
    static void connect() {
        kubernetes = Kubernetes.of(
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

    @Test
    void aNamesakeIsNeitherAdoptedNorChangedNorDeleted() {
        ConfigMap theirs = others.resource(settings(Map.of("a", "theirs"))
                        .edit()
                        .editMetadata()
                        .withLabels(Map.of())
                        .endMetadata()
                        .build())
                .create();

        assertStale(() -> writer.create(settings(Map.of("a", "ours"))));
        assertThatThrownBy(() -> writer.apply(settings(Map.of("a", "ours")), theirs))
                .hasMessageContaining("Refusing");
        assertThatThrownBy(() -> writer.edit(theirs, "data", Map.of("a", "ours")))
                .hasMessageContaining("Refusing");
        assertThatThrownBy(() -> writer.delete(theirs)).hasMessageContaining("Refusing");
        assertThatThrownBy(() -> writer.deleteLegacy(theirs)).hasMessageContaining("Refusing");
        assertThatThrownBy(() -> writer.annotate(theirs, Map.of("a", "b"))).hasMessageContaining("Refusing");

        assertThat(live(ConfigMap.class)).isEqualTo(theirs);
    }

    @Test
    void aNamespaceThatIsNotTheModelsIsNotFoundAndNothingInItIsDeleted() {
        ConfigMap theirs = others.resource(settings(Map.of())).create();

        assertThat(kubernetes.namespace(namespace, model)).isEmpty();
        assertThatThrownBy(
                        () -> writer.deleteFrom(kubernetes.namespace(namespace).orElseThrow(), theirs))
                .hasMessageContaining("Refusing");
    }

    @Test
    void aPausedReplicaCannotUndoALaterScale() {
        writer.create(workload(3));
        StatefulSet seenBeforeThePause = settled();
        writer.apply(workload(5), seenBeforeThePause);

        assertStale(() -> writer.apply(workload(3), seenBeforeThePause));
        assertStale(() -> writer.edit(seenBeforeThePause, "spec", Map.of("replicas", 3)));
        assertStale(() -> writer.delete(seenBeforeThePause));

        assertThat(live(StatefulSet.class).getSpec().getReplicas()).isEqualTo(5);
    }

    @Test
    void anApplyDoesNotBringADeletedObjectBack() {
        writer.create(settings(Map.of("a", "1")));
        writer.apply(settings(Map.of("a", "2")), live(ConfigMap.class));
        ConfigMap seen = live(ConfigMap.class);
        others.resource(seen).delete();

        assertStale(() -> writer.apply(settings(Map.of("a", "3")), seen));
        writer.delete(seen);

        assertThat(kubernetes.get(ConfigMap.class, namespace, "db")).isEmpty();
    }

    @Test
    void aGuardThatObjectsStopsTheWrite() {
        Writer deposed = kubernetes.writer(labels, () -> {
            throw new IllegalStateException("lease lost");
        });

        assertThatThrownBy(() -> deposed.create(settings(Map.of()))).hasMessage("lease lost");
        assertThat(kubernetes.get(ConfigMap.class, namespace, "db")).isEmpty();
    }

    @Test
    void whatIsNoLongerStatedGoesAndWhatOthersAddedStays() {
        writer.create(settings(Map.of("kept", "1", "dropped", "1")));
        others.resource(live(ConfigMap.class))
                .edit(map -> map.edit().addToData("theirs", "1").build());
        ConfigMap wanted = settings(Map.of("kept", "1"));
        assertThat(kubernetes.differs(wanted, live(ConfigMap.class))).isTrue();

        writer.apply(wanted, live(ConfigMap.class));

        assertThat(live(ConfigMap.class).getData()).containsOnlyKeys("kept", "theirs");
        assertThat(kubernetes.differs(wanted, live(ConfigMap.class))).isFalse();
    }

    @Test
    void aStatedFieldIsRepairedAndAnOpenOneIsNot() {
        writer.create(service(80));
        others.resource(live(Service.class))
                .edit(service ->
                        service.edit().editSpec().withType("NodePort").endSpec().build());
        assertThat(kubernetes.differs(service(80), live(Service.class))).isFalse();
        others.resource(live(Service.class))
                .edit(service -> service.edit()
                        .editSpec()
                        .withSelector(Map.of("a", "b"))
                        .endSpec()
                        .build());
        assertThat(kubernetes.differs(service(80), live(Service.class))).isTrue();

        writer.apply(service(80), live(Service.class));

        assertThat(live(Service.class).getSpec().getSelector()).isEqualTo(labels);
        assertThat(live(Service.class).getSpec().getType()).isEqualTo("NodePort");
    }

    @Test
    void theServersDefaultsAndSpellingAreNotDrift() {
        others.resource(new Drift(others.getKubernetesSerialization()).stamped(workload(0)))
                .create();

        assertThat(kubernetes.differs(workload(0), settled())).isFalse();
    }

    @Test
    void whatTheServerRewritesIsNotWrittenAgainAndAgain() {
        StatefulSet wanted = workload(0);
        wanted.getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .getFirst()
                .getReadinessProbe()
                .setPeriodSeconds(0);
        writer.create(wanted);
        writer.apply(wanted, settled());

        assertThat(new Drift(others.getKubernetesSerialization()).exists(wanted, settled()))
                .as("also for a process that did not make the write")
                .isFalse();
        others.resource(live(StatefulSet.class))
                .patch(
                        PatchContext.of(PatchType.JSON),
                        "[{\"op\": \"replace\", \"path\": \"/spec/template/spec/containers/0/image\", \"value\": \"x\"}]");
        assertThat(kubernetes.differs(wanted, live(StatefulSet.class))).isTrue();
    }

    @Test
    void aRefusalSaysWhatTheServerSaid() {
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(() -> writer.create(service(70000)))
                .withMessageContaining("spec.ports[0].port")
                .matches(failure -> failure.kind() == ClusterException.Kind.REFUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pth", "httpHeaders"})
    void aSlipInAPartThatPassesThroughIsRefusedByName(String field) {
        StatefulSet wanted = workload(0);
        wanted.getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .getFirst()
                .setAdditionalProperty("livenessProbe", Map.of("httpGet", Map.of("port", 80, field, "/")));

        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(() -> writer.create(wanted))
                .withMessageContaining(field)
                .matches(failure -> failure.kind() == ClusterException.Kind.REFUSED);

        writer.create(workload(0));
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(() -> writer.apply(wanted, settled()))
                .withMessageContaining(field)
                .matches(failure -> failure.kind() == ClusterException.Kind.REFUSED);
    }

    @Test
    void aWatchTellsOfOurObjectsComingAndGoing() {
        var seen = new LinkedBlockingQueue<Optional<ModelUuid>>();
        writer.create(service(80));
        try (Mirror mirror = kubernetes.mirror(List.of(Selection.managed(Service.class)), Duration.ofHours(1))) {
            mirror.start(object -> seen.add(Labels.model(object)), () -> {}, _ -> {});
            await().until(() -> seen.remove(Optional.of(model)));

            writer.delete(live(Service.class));

            await().until(() -> seen.contains(Optional.of(model)));
        }
    }

    @Test
    void aClusterThatIsAwayIsUnreachableBeforeAndAfterTheBreakerOpens() throws IOException {
        int port;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        Config nowhere = Config.empty();
        nowhere.setMasterUrl("http://127.0.0.1:" + port);
        try (Kubernetes away = Kubernetes.of(nowhere)) {
            for (int call = 0; call < 20; call++) {
                assertThatThrownBy(() -> away.namespace(namespace)).hasMessage("Kubernetes does not answer");
            }
            assertThatThrownBy(() -> away.namespace(namespace))
                    .hasMessage("Kubernetes does not answer")
                    .hasCauseInstanceOf(CallNotPermittedException.class);
        }
    }

    private static void assertStale(Runnable write) {
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(write::run)
                .matches(failure -> failure.kind() == ClusterException.Kind.STALE);
    }

    private <T extends HasMetadata> T live(Class<T> kind) {
        return kubernetes.get(kind, namespace, "db").orElseThrow();
    }

    /** The StatefulSet once its controller has stopped writing to it. */
    private StatefulSet settled() {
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

    private ConfigMap settings(Map<String, String> data) {
        return new ConfigMapBuilder().withMetadata(metadata()).withData(data).build();
    }

    private Service service(int port) {
        return new ServiceBuilder()
                .withMetadata(metadata())
                .withSpec(new ServiceSpecBuilder()
                        .withSelector(labels)
                        .withPorts(new ServicePortBuilder().withPort(port).build())
                        .build())
                .build();
    }

    private StatefulSet workload(int replicas) {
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
