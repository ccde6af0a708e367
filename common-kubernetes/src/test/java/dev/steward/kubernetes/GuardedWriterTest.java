package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.KubernetesObject;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardedWriterTest extends KubernetesNamespaceTestBase {
    @Test
    void aNamesakeIsNeitherAdoptedNorChangedNorDeleted() {
        ConfigMap theirs = others.resource(settings(Map.of("a", "theirs"))
                        .edit()
                        .editMetadata()
                        .withLabels(Map.of())
                        .endMetadata()
                        .build())
                .create();

        assertStale(() -> create(settings(Map.of("a", "ours"))));
        assertThatThrownBy(() -> apply(settings(Map.of("a", "ours")), theirs)).hasMessageContaining("Refusing");
        assertThatThrownBy(() -> writer.patch(json(theirs), Map.of("data", Map.of("a", "ours"))))
                .hasMessageContaining("Refusing");
        assertThatThrownBy(() -> writer.delete(json(theirs))).hasMessageContaining("Refusing");
        assertThatThrownBy(() -> writer.deleteLegacy(json(theirs))).hasMessageContaining("Refusing");
        assertThatThrownBy(() -> writer.annotate(json(theirs), Map.of("a", "b")))
                .hasMessageContaining("Refusing");

        assertThat(live(ConfigMap.class)).isEqualTo(theirs);
    }

    @Test
    void nothingIsDeletedFromANamespaceThatIsNotTheModels() {
        ConfigMap theirs = others.resource(settings(Map.of())).create();

        assertThatThrownBy(() ->
                        writer.deleteFrom(json(kubernetes.namespace(namespace).orElseThrow()), json(theirs)))
                .hasMessageContaining("Refusing");
    }

    @Test
    void anObjectWithoutTheLabelsIsPatchedOnlyThroughAControllerThatHasThem() {
        create(workload(0));
        KubernetesObject controller = json(settled());
        ConfigMap theirs = others.resource(settings(Map.of())
                        .edit()
                        .editMetadata()
                        .withLabels(Map.of())
                        .endMetadata()
                        .build())
                .create();
        Map<String, Object> fields = Map.of("data", Map.of("a", "ours"));
        assertThatThrownBy(() -> writer.patchDependentOf(controller, json(theirs), fields))
                .hasMessageContaining("Refusing");

        theirs.addOwnerReference(live(StatefulSet.class));
        KubernetesObject dependent = json(others.resource(theirs).update());
        assertThatThrownBy(() -> writer.patchDependentOf(controller.without("metadata", "labels"), dependent, fields))
                .hasMessageContaining("Refusing");

        writer.patchDependentOf(controller, dependent, fields);
        assertThat(live(ConfigMap.class).getData()).containsEntry("a", "ours");
        assertStale(() -> writer.patchDependentOf(controller, dependent, Map.of("data", Map.of("a", "late"))));
    }

    @Test
    void aPausedReplicaCannotUndoALaterScale() {
        create(workload(3));
        StatefulSet seenBeforeThePause = settled();
        apply(workload(5), seenBeforeThePause);

        assertStale(() -> apply(workload(3), seenBeforeThePause));
        assertStale(() -> writer.patch(json(seenBeforeThePause), Map.of("spec", Map.of("replicas", 3))));
        assertStale(() -> writer.delete(json(seenBeforeThePause)));

        assertThat(live(StatefulSet.class).getSpec().getReplicas()).isEqualTo(5);
    }

    @Test
    void anApplyDoesNotBringADeletedObjectBack() {
        create(settings(Map.of("a", "1")));
        apply(settings(Map.of("a", "2")), live(ConfigMap.class));
        ConfigMap seen = live(ConfigMap.class);
        others.resource(seen).delete();

        assertStale(() -> apply(settings(Map.of("a", "3")), seen));
        writer.delete(json(seen));

        assertThat(kubernetes.get(ConfigMap.class, namespace, "db")).isEmpty();
    }

    @Test
    void aGuardThatThrowsStopsTheWrite() {
        GuardedWriter deposed = kubernetes.writer(owner, () -> {
            throw new IllegalStateException("lease lost");
        });

        assertThatThrownBy(() -> deposed.create(json(settings(Map.of())))).hasMessage("lease lost");
        assertThat(kubernetes.get(ConfigMap.class, namespace, "db")).isEmpty();
    }

    @Test
    void aRefusalSaysWhatTheServerSaid() {
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(() -> create(service(70000)))
                .withMessageContaining("spec.ports[0].port")
                .matches(failure -> failure.kind() == ClusterException.Kind.REFUSED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"pth", "httpHeaders"})
    void aMistakeInAPassedThroughFieldIsRefusedWithTheFieldsName(String field) {
        StatefulSet wanted = workload(0);
        wanted.getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .getFirst()
                .setAdditionalProperty("livenessProbe", Map.of("httpGet", Map.of("port", 80, field, "/")));

        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(() -> create(wanted))
                .withMessageContaining(field)
                .matches(failure -> failure.kind() == ClusterException.Kind.REFUSED);

        create(workload(0));
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(() -> apply(wanted, settled()))
                .withMessageContaining(field)
                .matches(failure -> failure.kind() == ClusterException.Kind.REFUSED);
    }

    @Test
    void aDryRunRefusesWhatTheWriteWouldAndChangesNothing() {
        writer.dryRunCreate(json(service(80)));
        assertThat(kubernetes.get(Service.class, namespace, "db")).isEmpty();
        create(service(80));

        KubernetesObject current =
                writer.dryRunApply(json(service(81)), json(live(Service.class))).before();

        assertThatThrownBy(() -> writer.dryRunApply(json(service(70000)), current))
                .hasMessageContaining("spec.ports[0].port");
        assertThat(differs(service(80), live(Service.class))).isFalse();
        assertThat(writer.apply(json(service(81)), current, MATCHER, UnaryOperator.identity())
                        .at("spec")
                        .each("ports", "port"))
                .map(JsonView::value)
                .containsExactly(81);
    }

    @Test
    void aPodWithoutLabelsIsDeletedOnlyThroughItsOwnController() {
        create(workload(0));
        KubernetesObject strangers =
                ResourceType.POD.named("db-0").with(List.of(Map.of("uid", "other")), "metadata", "ownerReferences");

        assertThatThrownBy(() -> writer.deletePodOf(json(live(StatefulSet.class)), strangers))
                .hasMessageContaining("Refusing");
    }

    private static void assertStale(Runnable write) {
        assertThatExceptionOfType(ClusterException.class)
                .isThrownBy(write::run)
                .matches(failure -> failure.kind() == ClusterException.Kind.STALE);
    }
}
