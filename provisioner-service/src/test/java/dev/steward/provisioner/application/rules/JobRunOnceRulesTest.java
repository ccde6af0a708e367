package dev.steward.provisioner.application.rules;

import static dev.steward.provisioner.application.rules.TestManifests.change;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.JobHistoryConfigMap;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.JobKindHandler;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobRunOnceRulesTest {
    private static final ObjectRef MIGRATE = ResourceType.JOB.ref("migrate");
    private static final ObjectRef HISTORY = JobHistoryConfigMap.ref(SampleApplicationEvents.DB);
    private static final String JOB = TestManifests.object(
            "batch/v1",
            "Job",
            "migrate",
            "'spec': {'ttlSecondsAfterFinished': 0, " + TestManifests.template("migrate:1", "") + "}");

    private final ApplicationFixture app = TestManifests.running(JOB);

    @Test
    void aJobGetsItsTimeToLiveOnlyOnceItsOutcomeIsRecorded() {
        assertThat(app.report().message()).isEqualTo("Job migrate: it has not finished");
        assertThat(app.live.get(MIGRATE).at("spec").has(JobKindHandler.TIME_TO_LIVE))
                .isFalse();

        assertThat(ended("Complete").plan()).isInstanceOf(ApplicationPlan.Store.class);
        assertThat(app.actions())
                .containsExactly(new ApplicationWriteAction.Put(HISTORY), new ApplicationWriteAction.Put(MIGRATE));
        assertThat(app.applied().live.get(MIGRATE).at("spec").has(JobKindHandler.TIME_TO_LIVE))
                .isTrue();
    }

    @Test
    void aJobThatHasGoneIsNotRunAgainNotEvenWithAnEmptyDatabase() {
        ended("Complete").next();
        app.applied().deleted(MIGRATE);
        assertThat(app.report().objects()).containsExactly(new ObjectStatus("Job", "migrate", Status.ACTIVE, ""));

        assertThat(app.at(ApplicationStage.ABSENT).condition()).isEqualTo(Condition.ACTIVE);
        assertThat(app.deleted(HISTORY).actions()).containsExactly(new ApplicationWriteAction.Put(HISTORY));
    }

    @Test
    void aFailureKeepsItsCauseAfterTheJobAndItsPodsHaveGone() {
        app.statedPods.put(
                MIGRATE, List.of(ApplicationFixture.pod("migrate-x", Unit.Status.ERROR, "Error: exit code 3")));
        ended("Failed").next();
        app.applied().statedPods.clear();
        app.next();

        ApplicationStatus report = app.deleted(MIGRATE).report();

        assertThat(report.reason()).isEqualTo("JobFailed");
        assertThat(report.message()).startsWith("Job migrate: pod migrate-x: Error: exit code 3");
    }

    @Test
    void aJobThatSomeoneCutsShortIsNamedAndNotRunAgain() {
        app.next();

        assertThat(app.deleted(MIGRATE).report().message())
                .isEqualTo("Job migrate: it was deleted before it had finished");
    }

    @Test
    void otherContentReplacesTheJobAndOtherLabelsDoNot() {
        ended("Complete").next();
        app.applied();

        change(app, JOB.replace("'name': 'migrate'", "'name': 'migrate', 'labels': {'chart': '2'}"))
                .next();
        assertThat(app.observed().object(MIGRATE).orElseThrow().needsReplacement())
                .isFalse();

        assertThat(change(app, JOB.replace("migrate:1", "migrate:2")).next())
                .isEqualTo(new ApplicationPlan.Write(List.of(new ApplicationWriteAction.Put(MIGRATE)), true));
        assertThat(app.observed().object(MIGRATE).orElseThrow().needsReplacement())
                .isTrue();
        assertThat(app.deleted(MIGRATE).actions()).containsExactly(new ApplicationWriteAction.Put(MIGRATE));
    }

    @Test
    void goingBackWhileTheNewJobIsBeingDeletedSettlesOnAReport() {
        ended("Complete").next();
        app.applied();
        change(app, JOB.replace("migrate:1", "migrate:2")).applied().next();

        change(app, JOB).edit(MIGRATE, "now", "metadata", "deletionTimestamp");

        assertThat(app.condition().reason()).isEqualTo(Reason.OBJECTS_REMAIN);
    }

    @Test
    void aRefusedChangeDoesNotMakeStewardForgetARun() {
        ended("Complete").next();
        app.applied().deleted(MIGRATE);
        app.obstacles.add(Condition.error(Reason.CLUSTER_REFUSED, "no"));
        change(app, JOB.replace("migrate:1", "bad")).condition();

        app.obstacles.clear();

        assertThat(change(app, JOB).condition()).isEqualTo(Condition.ACTIVE);
    }

    private ApplicationFixture ended(String how) {
        return app.edit(MIGRATE, List.of(Map.of("type", how, "status", "True")), "status", "conditions");
    }
}
