package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WriterTest extends InOwnNamespace {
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
        GuardedWriter deposed = kubernetes.writer(labels, () -> {
            throw new IllegalStateException("lease lost");
        });

        assertThatThrownBy(() -> deposed.create(settings(Map.of()))).hasMessage("lease lost");
        assertThat(kubernetes.get(ConfigMap.class, namespace, "db")).isEmpty();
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

    private static void assertStale(Runnable write) {
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(write::run)
                .matches(failure -> failure.kind() == ClusterException.Kind.STALE);
    }
}
