package dev.steward.provisioner.application.rules;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationStorage;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ApplicationSizeLimitsTest {
    private static final String EIGHT_DISKS = IntStream.range(0, 8)
            .mapToObj("{\"name\": \"s%d\", \"size\": \"1Gi\"}"::formatted)
            .collect(joining(", ", "\"storage\": [", "]"));

    private final ApplicationFixture app = new ApplicationFixture(1, EIGHT_DISKS);

    @Test
    void aScaleThatTakesTooManyClaimsIsRefusedByName() {
        assertThat(app.send(SampleApplicationEvents.scaled(2, 500)).actions())
                .containsExactly(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 500));

        app.send(SampleApplicationEvents.scaled(3, 501));

        assertThat(app.condition().reason()).isEqualTo(Reason.TOO_LARGE);
        assertThat(app.condition().message()).contains("4008 claims", "4000");
    }

    @Test
    void aChangeThatIsHeldBackDoesNotLiftTheLimit() {
        app.want(ApplicationFixture.DISK)
                .send(SampleApplicationEvents.scaled(3, 501))
                .outdated(ApplicationFixture.STATEFUL_SET);

        assertThat(app.condition().reason()).isEqualTo(Reason.TOO_LARGE);
    }

    @Test
    void whatIsAlreadyTooLargeCanShrinkAndBeRemoved() {
        app.replicas(900).send(SampleApplicationEvents.scaled(2, 800));
        assertThat(app.actions())
                .containsExactly(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 800));

        app.send(SampleApplicationEvents.removed(3, ApplicationStorage.KEEP)).at(ApplicationStage.REMOVING);
        assertThat(app.actions()).contains(new ApplicationWriteAction.Delete(ApplicationFixture.STATEFUL_SET));
    }

    @Test
    void aJobCountsWithThePodsThatItRunsAtOnce() {
        String job = TestManifests.object(
                "batch/v1",
                "Job",
                "load",
                "'spec': {'parallelism': 9000, " + TestManifests.template("load:1", "") + "}");

        assertThat(new ApplicationFixture(TestManifests.desired(1, job))
                        .condition()
                        .message())
                .contains("9000 pods");
    }

    @Test
    void aLargeClaimTemplateCountsOnceForEachPod() {
        String fields = "'spec': {'replicas': 100, 'volumeClaimTemplates': [{'metadata': {'name': 'data',"
                + " 'annotations': {'note': '" + "x".repeat(50_000) + "'}}}], " + TestManifests.template("db:1", "")
                + "}";

        assertThat(new ApplicationFixture(TestManifests.desired(
                                1, TestManifests.object("apps/v1", "StatefulSet", "store", fields)))
                        .condition()
                        .message())
                .contains("bytes in its claims");
    }

    @Test
    void thePodsOfAllWorkloadsCountTogether() {
        String[] workloads = IntStream.range(0, 5)
                .mapToObj(i -> TestManifests.deployment("web" + i, "web:1", "'replicas': 1000,"))
                .toArray(String[]::new);

        assertThat(new ApplicationFixture(TestManifests.desired(1, workloads))
                        .condition()
                        .message())
                .contains("5000 pods");
    }
}
