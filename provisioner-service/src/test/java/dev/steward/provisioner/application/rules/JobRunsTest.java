package dev.steward.provisioner.application.rules;

import static dev.steward.provisioner.application.rules.Stated.change;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.ObjectRef;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.render.JobHistory;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.JobKind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobRunsTest {
    private static final ObjectRef MIGRATE = ResourceType.JOB.ref("migrate");
    private static final ObjectRef HISTORY = JobHistory.ref(Given.DB);
    private static final String JOB = Stated.object(
            "batch/v1",
            "Job",
            "migrate",
            "'spec': {'ttlSecondsAfterFinished': 0, " + Stated.template("migrate:1", "") + "}");

    private final Scene scene = Stated.running(JOB);

    @Test
    void aJobGetsItsTimeToLiveOnlyOnceItsOutcomeIsRecorded() {
        assertThat(scene.report().message()).isEqualTo("Job migrate: it has not finished");
        assertThat(scene.live.get(MIGRATE).at("spec").has(JobKind.TIME_TO_LIVE)).isFalse();

        assertThat(ended("Complete").plan()).isInstanceOf(Plan.Store.class);
        assertThat(scene.actions()).containsExactly(new Action.Put(HISTORY), new Action.Put(MIGRATE));
        assertThat(scene.applied().live.get(MIGRATE).at("spec").has(JobKind.TIME_TO_LIVE))
                .isTrue();
    }

    @Test
    void aJobThatHasGoneIsNotRunAgainNotEvenWithAnEmptyDatabase() {
        ended("Complete").next();
        scene.applied().deleted(MIGRATE);
        assertThat(scene.report().objects()).containsExactly(new ObjectStatus("Job", "migrate", Status.ACTIVE, ""));

        assertThat(scene.at(Stage.ABSENT).condition()).isEqualTo(Condition.ACTIVE);
        assertThat(scene.deleted(HISTORY).actions()).containsExactly(new Action.Put(HISTORY));
    }

    @Test
    void aFailureKeepsItsCauseAfterTheJobAndItsPodsHaveGone() {
        scene.statedPods.put(MIGRATE, List.of(Scene.pod("migrate-x", Unit.Status.ERROR, "Error: exit code 3")));
        ended("Failed").next();
        scene.applied().statedPods.clear();
        scene.next();

        ApplicationStatus report = scene.deleted(MIGRATE).report();

        assertThat(report.reason()).isEqualTo("JobFailed");
        assertThat(report.message()).startsWith("Job migrate: pod migrate-x: Error: exit code 3");
    }

    @Test
    void aJobThatSomeoneCutsShortIsNamedAndNotRunAgain() {
        scene.next();

        assertThat(scene.deleted(MIGRATE).report().message())
                .isEqualTo("Job migrate: it was deleted before it had finished");
    }

    @Test
    void otherContentReplacesTheJobAndOtherLabelsDoNot() {
        ended("Complete").next();
        scene.applied();

        change(scene, JOB.replace("'name': 'migrate'", "'name': 'migrate', 'labels': {'chart': '2'}"))
                .next();
        assertThat(scene.observed().object(MIGRATE).orElseThrow().needsReplacement())
                .isFalse();

        assertThat(change(scene, JOB.replace("migrate:1", "migrate:2")).next())
                .isEqualTo(new Plan.Write(List.of(new Action.Put(MIGRATE)), true));
        assertThat(scene.observed().object(MIGRATE).orElseThrow().needsReplacement())
                .isTrue();
        assertThat(scene.deleted(MIGRATE).actions()).containsExactly(new Action.Put(MIGRATE));
    }

    @Test
    void goingBackWhileTheNewJobIsBeingDeletedSettlesOnAReport() {
        ended("Complete").next();
        scene.applied();
        change(scene, JOB.replace("migrate:1", "migrate:2")).applied().next();

        change(scene, JOB).edit(MIGRATE, "now", "metadata", "deletionTimestamp");

        assertThat(scene.condition().reason()).isEqualTo(Reason.OBJECTS_REMAIN);
    }

    @Test
    void aRefusedChangeDoesNotMakeStewardForgetARun() {
        ended("Complete").next();
        scene.applied().deleted(MIGRATE);
        scene.obstacles.add(Condition.error(Reason.CLUSTER_REFUSED, "no"));
        change(scene, JOB.replace("migrate:1", "bad")).condition();

        scene.obstacles.clear();

        assertThat(change(scene, JOB).condition()).isEqualTo(Condition.ACTIVE);
    }

    private Scene ended(String how) {
        return scene.edit(MIGRATE, List.of(Map.of("type", how, "status", "True")), "status", "conditions");
    }
}
