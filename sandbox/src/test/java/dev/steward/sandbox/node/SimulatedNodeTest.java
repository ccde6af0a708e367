package dev.steward.sandbox.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.PersistentVolume;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.client.dsl.Resource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SimulatedNodeTest extends SimulatedNodeTestBase {
    @Test
    void aStatefulSetTurnsReadyScalesDownAndLeavesOnlyRetainedVolumes() {
        createSecret("password");
        deploy(2, "standard");
        awaitReady(2);
        assertThat(pods())
                .extracting(pod -> pod.getStatus().getPodIP())
                .doesNotContainNull()
                .doesNotHaveDuplicates();
        Resource<PersistentVolume> retained = volumeOf("data-db-0");
        Resource<PersistentVolume> deleted = volumeOf("data-db-1");
        retained.patch(MERGE, "{\"spec\":{\"persistentVolumeReclaimPolicy\":\"Retain\"}}");

        client.apps().statefulSets().inNamespace(namespace).withName("db").patch(MERGE, "{\"spec\":{\"replicas\":1}}");
        eventually(() -> assertThat(pods())
                .extracting(pod -> pod.getMetadata().getName())
                .containsExactly("db-0"));
        assertThat(deleted.get().getStatus().getPhase()).isEqualTo("Bound");

        client.namespaces().withName(namespace).delete();
        eventually(() -> {
            assertThat(client.namespaces().withName(namespace).get()).isNull();
            assertThat(deleted.get()).isNull();
            assertThat(retained.get().getStatus().getPhase()).isEqualTo("Released");
        });
    }

    @Test
    void aPodWaitsForItsSecretAndSaysSo() {
        deploy(1, "standard");
        awaitWaitingFor("secret \"config\" not found");
        createSecret("other");
        awaitWaitingFor("secret \"config\" has no key password");
        createSecret("password");
        awaitReady(1);
    }

    @Test
    void aPodWhoseClaimCannotBindIsNotScheduled() {
        createSecret("password");
        deploy(1, "no-such-class");

        eventually(() -> assertThat(pods())
                .flatExtracting(pod -> pod.getStatus().getConditions())
                .extracting(condition -> condition.getReason())
                .containsExactly("Unschedulable"));
        assertThat(pods().getFirst().getSpec().getNodeName()).isNull();
    }

    @Test
    void aBoundClaimGrows() {
        createSecret("password");
        deploy(1, "standard");
        awaitReady(1);

        claim("data-db-0").patch(MERGE, "{\"spec\":{\"resources\":{\"requests\":{\"storage\":\"3Gi\"}}}}");

        eventually(() -> assertThat(claim("data-db-0").get().getStatus().getCapacity())
                .containsEntry("storage", new Quantity("3Gi")));
        assertThat(volumeOf("data-db-0").get().getSpec().getCapacity()).containsEntry("storage", new Quantity("3Gi"));
    }

    private void deploy(int replicas, String storageClass) {
        String manifest = """
                apiVersion: apps/v1
                kind: StatefulSet
                metadata: {name: db}
                spec:
                  replicas: %d
                  selector: {matchLabels: {app: db}}
                  template:
                    metadata: {labels: {app: db}}
                    spec:
                      initContainers: [{name: prepare, image: none}]
                      containers:
                      - name: db
                        image: none
                        env: [{name: PASSWORD, valueFrom: {secretKeyRef: {name: config, key: password}}}]
                        envFrom: [{secretRef: {name: absent, optional: true}}]
                  volumeClaimTemplates:
                  - metadata: {name: data}
                    spec: {storageClassName: %s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                """.formatted(replicas, storageClass);
        create(manifest);
    }

    private void createSecret(String key) {
        client.resource(new SecretBuilder()
                        .withNewMetadata()
                        .withName("config")
                        .withNamespace(namespace)
                        .endMetadata()
                        .addToStringData(key, "value")
                        .build())
                .serverSideApply();
    }

    private void awaitReady(int replicas) {
        var set = client.apps().statefulSets().inNamespace(namespace).withName("db");
        eventually(() -> assertThat(set.get().getStatus().getReadyReplicas()).isEqualTo(replicas));
    }

    private void awaitWaitingFor(String message) {
        eventually(() -> assertThat(pods())
                .flatExtracting(pod -> pod.getStatus().getContainerStatuses())
                .extracting(status -> status.getState().getWaiting().getMessage())
                .containsExactly(message));
    }

    private Resource<PersistentVolumeClaim> claim(String name) {
        return client.persistentVolumeClaims().inNamespace(namespace).withName(name);
    }

    private Resource<PersistentVolume> volumeOf(String claim) {
        return client.persistentVolumes().withName(claim(claim).get().getSpec().getVolumeName());
    }
}
