package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RepairTest extends InOwnNamespace {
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
}
