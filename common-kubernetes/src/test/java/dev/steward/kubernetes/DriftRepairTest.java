package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DriftRepairTest extends KubernetesNamespaceTestBase {
    @Test
    void whatIsNoLongerStatedGoesAndWhatOthersAddedStays() {
        create(settings(Map.of("kept", "1", "dropped", "1")));
        others.resource(live(ConfigMap.class))
                .edit(map -> map.edit().addToData("theirs", "1").build());
        ConfigMap wanted = settings(Map.of("kept", "1"));
        assertThat(differs(wanted, live(ConfigMap.class))).isTrue();

        apply(wanted, live(ConfigMap.class));

        assertThat(live(ConfigMap.class).getData()).containsOnlyKeys("kept", "theirs");
        assertThat(differs(wanted, live(ConfigMap.class))).isFalse();
    }

    @Test
    void aStatedFieldIsRepairedAndAnOpenOneIsNot() {
        create(service(80));
        others.resource(live(Service.class))
                .edit(service ->
                        service.edit().editSpec().withType("NodePort").endSpec().build());
        assertThat(differs(service(80), live(Service.class))).isFalse();
        others.resource(live(Service.class))
                .edit(service -> service.edit()
                        .editSpec()
                        .withSelector(Map.of("a", "b"))
                        .endSpec()
                        .build());
        assertThat(differs(service(80), live(Service.class))).isTrue();

        apply(service(80), live(Service.class));

        assertThat(live(Service.class).getSpec().getSelector()).isEqualTo(labels);
        assertThat(live(Service.class).getSpec().getType()).isEqualTo("NodePort");
    }

    @Test
    void aHandEditThatConflictsWithAStatedFieldIsUndone() {
        StatefulSet wanted = workload(0);
        create(wanted);
        others.resource(settled()).patch(PatchContext.of(PatchType.JSON), """
                [{"op": "replace", "path": "/spec/template/spec/containers/0/readinessProbe", "value": {"tcpSocket": {"port": 1}}},
                 {"op": "add", "path": "/spec/template/spec/containers/0/workingDir", "value": "/theirs"}]
                """);

        apply(wanted, await().until(this::settled, set -> set.getStatus().getObservedGeneration() == 2));

        var container = live(StatefulSet.class)
                .getSpec()
                .getTemplate()
                .getSpec()
                .getContainers()
                .getFirst();
        assertThat(container.getReadinessProbe().getTcpSocket()).isNull();
        assertThat(container.getWorkingDir()).isEqualTo("/theirs");
        assertThat(differs(wanted, live(StatefulSet.class))).isFalse();
    }

    @Test
    void aPortThatSomeoneRenumbersIsPutBack() {
        Service wanted = service(80)
                .edit()
                .editSpec()
                .editFirstPort()
                .withName("web")
                .endPort()
                .endSpec()
                .build();
        create(wanted);
        others.resource(live(Service.class))
                .patch(
                        PatchContext.of(PatchType.JSON),
                        "[{\"op\": \"replace\", \"path\": \"/spec/ports/0/port\", \"value\": 8080}]");

        apply(wanted, live(Service.class));

        assertThat(live(Service.class).getSpec().getPorts()).singleElement().matches(port -> port.getPort() == 80);
    }

    @Test
    void theServersDefaultsAndSpellingAreNotDrift() {
        writer.create(MATCHER.stamped(json(workload(0))));

        assertThat(differs(workload(0), settled())).isFalse();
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
        create(wanted);
        apply(wanted, settled());

        assertThat(differs(wanted, settled()))
                .as("also for a process that did not make the write")
                .isFalse();
        others.resource(live(StatefulSet.class))
                .patch(
                        PatchContext.of(PatchType.JSON),
                        "[{\"op\": \"replace\", \"path\": \"/spec/template/spec/containers/0/image\", \"value\": \"x\"}]");
        assertThat(differs(wanted, live(StatefulSet.class))).isTrue();
    }
}
