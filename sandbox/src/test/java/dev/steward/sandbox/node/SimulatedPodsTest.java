package dev.steward.sandbox.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodStatus;
import io.fabric8.kubernetes.api.model.batch.v1.JobCondition;
import io.fabric8.kubernetes.client.readiness.Readiness;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatedPodsTest extends SimulatedNodeTestBase {
    private static final String ONE_CONTAINER = "containers: [{name: main, image: none}]";

    @ParameterizedTest
    @ValueSource(strings = {"Never", "OnFailure"})
    void aJobCompletes(String restartPolicy) {
        createJob(restartPolicy, "{}");

        awaitJob("Complete");
    }

    @Test
    void aJobFailsWithTheAnnotatedExitCode() {
        createJob("Never", exitCode("3"));

        awaitJob("Failed");
        assertThat(status().getPhase()).isEqualTo("Failed");
        assertThat(container().getState().getTerminated().getExitCode()).isEqualTo(3);
    }

    @Test
    void aJobKeepsRunningUntilItsPodIsGivenAnExitCode() {
        createJob("Never", exitCode(SimulatedExitCode.NEVER));
        awaitReady();

        client.resource(pod()).patch(MERGE, "{\"metadata\":{\"annotations\":" + exitCode("0") + "}}");

        awaitJob("Complete");
    }

    @ParameterizedTest
    @CsvSource({"Always, 0", "Always, 3", "OnFailure, 3"})
    void aContainerThatIsRestartedCrashLoops(String restartPolicy, int code) {
        createPod(exitCode(String.valueOf(code)), "restartPolicy: " + restartPolicy + ", " + ONE_CONTAINER);

        eventually(() -> assertThat(waiting().getReason()).isEqualTo("CrashLoopBackOff"));
        assertThat(container().getLastState().getTerminated().getExitCode()).isEqualTo(code);
        assertThat(Readiness.isPodReady(pod())).isFalse();
    }

    @Test
    void anExitCodeThatIsNoNumberHoldsThePod() {
        createPod(exitCode("soon"), ONE_CONTAINER);

        eventually(() -> assertThat(waiting().getMessage()).contains(SimulatedExitCode.ANNOTATION, "soon"));
    }

    @Test
    void aContainerWaitsForTheConfigMapOfItsEnvironmentAndSaysSo() {
        createPod("{}", """
                containers: [{name: main, image: none, envFrom: [{configMapRef: {name: absent, optional: true}}],
                  env: [{name: COLOUR, valueFrom: {configMapKeyRef: {name: settings, key: colour}}}]}]""");

        eventually(() -> assertThat(waiting().getMessage()).isEqualTo("configmap \"settings\" not found"));
        applySettings("size");
        eventually(() -> assertThat(waiting().getMessage()).isEqualTo("configmap \"settings\" has no key colour"));
        assertThat(waiting().getReason()).isEqualTo("CreateContainerConfigError");
        applySettings("colour");
        awaitReady();
    }

    @ParameterizedTest
    @ValueSource(strings = {"configMap: %s", "projected: {sources: [{configMap: %s}]}"})
    void aPodWaitsForTheConfigMapOfItsVolumeAndOnlyAnEventSaysSo(String source) {
        String volume = source.formatted("{name: settings, items: [{key: colour, path: colour}]}");
        createPod("{}", ONE_CONTAINER + ", volumes: [{name: files, " + volume + "}]");

        awaitEvent("configmap \"settings\" not found");
        applySettings("size");
        awaitEvent("configmap \"settings\" has no key colour");
        assertThat(waiting()).isEqualTo(new ContainerStateWaiting(null, "ContainerCreating"));
        applySettings("colour");
        awaitReady();
    }

    @Test
    void aMissingImageOfAnInitContainerHoldsTheContainersAfterIt() {
        createPod("{}", ONE_CONTAINER + ", initContainers: [{name: a, image: none}, {name: b, image: no.invalid/b}]");

        eventually(() -> assertThat(status().getInitContainerStatuses())
                .extracting("state.waiting.reason")
                .containsExactly(null, "ErrImagePull"));
        assertThat(waiting().getReason()).isEqualTo("PodInitializing");
    }

    private static String exitCode(String value) {
        return "{\"%s\": \"%s\"}".formatted(SimulatedExitCode.ANNOTATION, value);
    }

    private void createJob(String restartPolicy, String annotations) {
        create("""
                apiVersion: batch/v1
                kind: Job
                metadata: {name: once}
                spec:
                  backoffLimit: 0
                  template: {metadata: {annotations: %s}, spec: {restartPolicy: %s, %s}}
                """.formatted(annotations, restartPolicy, ONE_CONTAINER));
    }

    private void createPod(String annotations, String spec) {
        // Kubernetes refuses a pod until the namespace has its default account.
        eventually(() -> create("""
                apiVersion: v1
                kind: Pod
                metadata: {name: single, annotations: %s}
                spec: {%s}
                """.formatted(annotations, spec)));
    }

    private void applySettings(String key) {
        client.resource(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withName("settings")
                        .withNamespace(namespace)
                        .endMetadata()
                        .addToData(key, "value")
                        .build())
                .serverSideApply();
    }

    private void awaitJob(String condition) {
        var job = client.batch().v1().jobs().inNamespace(namespace).withName("once");
        eventually(() -> assertThat(job.get().getStatus().getConditions())
                .extracting(JobCondition::getType)
                .contains(condition));
    }

    private void awaitEvent(String cause) {
        var events = client.v1().events().inNamespace(namespace).withField("reason", "FailedMount");
        eventually(() -> assertThat(events.list().getItems())
                .extracting(Event::getMessage)
                .containsOnlyOnce("MountVolume.SetUp failed: " + cause));
    }

    private void awaitReady() {
        eventually(() -> assertThat(Readiness.isPodReady(pod())).isTrue());
    }

    private ContainerStateWaiting waiting() {
        return container().getState().getWaiting();
    }

    private ContainerStatus container() {
        return status().getContainerStatuses().getFirst();
    }

    private PodStatus status() {
        return pod().getStatus();
    }

    private Pod pod() {
        List<Pod> pods = pods();
        assertThat(pods).hasSize(1);
        return pods.getFirst();
    }
}
