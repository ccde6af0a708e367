package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationStorage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SizeLimitsTest {
    private static final String EIGHT_DISKS = IntStream.range(0, 8)
            .mapToObj("{\"name\": \"s%d\", \"size\": \"1Gi\"}"::formatted)
            .collect(joining(", ", "\"storage\": [", "]"));

    private final Scene scene = new Scene(1, EIGHT_DISKS);

    @Test
    void aScaleThatTakesTooManyClaimsIsRefusedByName() {
        assertThat(scene.send(Given.scaled(2, 500)).actions())
                .containsExactly(new Action.Scale(Scene.STATEFUL_SET, 500));

        scene.send(Given.scaled(3, 501));

        assertThat(scene.condition().reason()).isEqualTo(Reason.TOO_LARGE);
        assertThat(scene.condition().message()).contains("4008 claims", "4000");
    }

    @Test
    void aChangeThatIsHeldBackDoesNotLiftTheLimit() {
        scene.want(Scene.DISK).send(Given.scaled(3, 501)).outdated(Scene.STATEFUL_SET);

        assertThat(scene.condition().reason()).isEqualTo(Reason.TOO_LARGE);
    }

    @Test
    void whatIsAlreadyTooLargeCanShrinkAndBeRemoved() {
        scene.replicas(900).send(Given.scaled(2, 800));
        assertThat(scene.actions()).containsExactly(new Action.Scale(Scene.STATEFUL_SET, 800));

        scene.send(Given.removed(3, ApplicationStorage.KEEP)).at(Stage.REMOVING);
        assertThat(scene.actions()).contains(new Action.Delete(Scene.STATEFUL_SET));
    }

    @Test
    void aJobCountsWithThePodsThatItRunsAtOnce() {
        String job = Stated.object(
                "batch/v1", "Job", "load", "'spec': {'parallelism': 9000, " + Stated.template("load:1", "") + "}");

        assertThat(new Scene(Stated.desired(1, job)).condition().message()).contains("9000 pods");
    }

    @Test
    void aLargeClaimTemplateCountsOnceForEachPod() {
        String fields = "'spec': {'replicas': 100, 'volumeClaimTemplates': [{'metadata': {'name': 'data',"
                + " 'annotations': {'note': '" + "x".repeat(50_000) + "'}}}], " + Stated.template("db:1", "") + "}";

        assertThat(new Scene(Stated.desired(1, Stated.object("apps/v1", "StatefulSet", "store", fields)))
                        .condition()
                        .message())
                .contains("bytes in its claims");
    }

    @Test
    void thePodsOfAllWorkloadsCountTogether() {
        String[] workloads = IntStream.range(0, 5)
                .mapToObj(i -> Stated.deployment("web" + i, "web:1", "'replicas': 1000,"))
                .toArray(String[]::new);

        assertThat(new Scene(Stated.desired(1, workloads)).condition().message())
                .contains("5000 pods");
    }
}
