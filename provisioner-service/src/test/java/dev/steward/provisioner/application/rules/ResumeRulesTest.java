package dev.steward.provisioner.application.rules;

import static dev.steward.events.value.ModelRunState.RUNNING;
import static dev.steward.provisioner.application.rules.ApplicationFixture.SECRET;
import static dev.steward.provisioner.application.rules.ApplicationFixture.STATEFUL_SET;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.scaled;
import static dev.steward.provisioner.application.rules.SuspensionSteps.patched;
import static dev.steward.provisioner.application.rules.SuspensionSteps.setByKubectl;
import static dev.steward.provisioner.application.rules.SuspensionSteps.suspended;
import static dev.steward.provisioner.application.rules.TestManifests.WEB;
import static dev.steward.provisioner.application.rules.TestManifests.change;
import static dev.steward.provisioner.application.rules.TestManifests.cronJob;
import static dev.steward.provisioner.application.rules.TestManifests.deployment;
import static dev.steward.provisioner.application.rules.TestManifests.object;
import static dev.steward.provisioner.application.rules.TestManifests.rolledOut;
import static dev.steward.provisioner.application.rules.TestManifests.running;
import static dev.steward.provisioner.application.rules.TestManifests.template;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.ObjectRef;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Delete;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Put;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.RestartPods;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Resume;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.SuspensionSwitch;
import dev.steward.provisioner.model.rules.OperatorPolicy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** How an application comes back after a suspension. */
class ResumeRulesTest {
    private static final ObjectRef CRON = new ObjectRef("batch", "CronJob", "backup");
    private static final ObjectRef API = new ObjectRef("apps", "Deployment", "api");
    private static final String[] NODE_SELECTOR = {"spec", "template", "spec", "nodeSelector"};

    @Test
    void replicasThatOthersSetComeBackEvenIfTheDatabaseWasLost() {
        var app = suspended(running(deployment("web", "web:1", "")).edit(WEB, 4, "spec", "replicas"));
        assertThat(app.lastReport.scale()).isEqualTo(4);
        app.at(ApplicationStage.ABSENT).history = ApplicationHistory.NONE;

        assertThat(patched(app.modelIs(RUNNING))).containsExactly(new Resume(WEB, 4));

        assertThat(SuspensionSwitch.isMarked(app.live.get(WEB))).isFalse();
        assertThat(rolledOut(app).report().status()).isEqualTo(Status.ACTIVE);
        assertThat(app.suspendedFor).isNull();
    }

    @Test
    void theNewestScaleCountsAndIsNoRepair() {
        var app = suspended(new ApplicationFixture(3)).send(scaled(2, 1));
        assertThat(app.report().scale()).isEqualTo(1);

        assertThat(patched(app.modelIs(RUNNING))).containsExactly(new Resume(STATEFUL_SET, 1));
        assertThat(app.warnings()).isEmpty();
    }

    @Test
    void aStoredChangeIsMadeBeforeAnyPodStartsAndADroppedWorkloadNeverStarts() {
        var app = suspended(running(deployment("web", "web:1", "'replicas': 2,"), deployment("api", "api:1", "")));
        change(app, deployment("web", "web:2", "'replicas': 3,")).modelIs(RUNNING);

        assertThat(app.next()).isEqualTo(new ApplicationPlan.Write(List.of(new Put(WEB)), true));
        assertThat(app.applied().live.get(WEB).at("spec", "replicas").value()).isEqualTo(0);
        assertThat(patched(app)).containsExactly(new Resume(WEB, 3));
        assertThat(app.actions()).containsExactly(new Delete(API));
    }

    @Test
    void aRefusedChangeBringsTheApplicationBackAsItWas() {
        var app = suspended(running(deployment("web", "web:1", "'replicas': 2,"), deployment("api", "api:1", "")));
        change(app, deployment("web", "web:2", "'replicas': 3,")).modelIs(RUNNING);
        app.obstacles.add(Condition.error(Reason.CLUSTER_REFUSED, "denied").about(WEB));

        assertThat(patched(app)).containsExactly(new Resume(WEB, 2), new Resume(API, null));
        assertThat(app.live.get(API).at("spec", "replicas").value()).isEqualTo(1);
        assertThat(app.condition().reason()).isEqualTo(Reason.CLUSTER_REFUSED);
    }

    @Test
    void aChangeIsCheckedWhileTheResumedPodsAreStillStarting() {
        var app = suspended(running(deployment("web", "web:1", "")));
        patched(app.modelIs(RUNNING));
        var checked = new ApplicationPlan.Write(List.of(new Put(WEB)), true);

        assertThat(change(app, deployment("web", "web:2", "")).next()).isEqualTo(checked);
        app.statedPods.put(WEB, List.of(ApplicationFixture.pod("web-x", Unit.Status.MAINTENANCE, "")));
        assertThat(app.next()).isEqualTo(checked);
    }

    @Test
    void podsStartOnlyOnceALostPasswordHasBeenReplaced() {
        var app = suspended(new ApplicationFixture(1)).deleted(SECRET);
        assertThat(app.report().status()).isEqualTo(Status.SUSPENDED);
        app.deployment = "second";

        assertThat(app.modelIs(RUNNING).written()).containsExactly(new Put(SECRET));
        assertThat(app.applied().actions()).hasExactlyElementsOfTypes(RestartPods.class);
    }

    @Test
    void whatStewardMadeIsResumedAlthoughTheApplicationHasBecomeStatusOnly() {
        var app = suspended(new ApplicationFixture(2)).want("\"statusOnly\": true");

        patched(app.modelIs(RUNNING));

        assertThat(app.live.get(STATEFUL_SET).at("spec", "replicas").value()).isEqualTo(2);
    }

    @Test
    void aCronJobGetsItsOwnValueBack() {
        for (boolean own : List.of(false, true)) {
            var app = suspended(running(cronJob("backup", "'suspend': " + own + ",")));
            assertThat(app.live.get(CRON).at("spec").isTrue("suspend")).isTrue();

            assertThat(patched(app.modelIs(RUNNING))).containsExactly(new Resume(CRON, null));
            assertThat(app.live.get(CRON).at("spec").isTrue("suspend")).isEqualTo(own);
            assertThat(app.warnings()).isEmpty();
        }
    }

    @Test
    void aCronJobFollowsAStoredChangeOfItsOwnValueUnlessSomeoneElseHadSetThat() {
        assertThat(suspendAfter(running(cronJob("backup", "")), "'suspend': true,"))
                .isTrue();
        assertThat(suspendAfter(running(cronJob("backup", "'suspend': true,")), ""))
                .isFalse();

        var byHand = running(cronJob("backup", ""))
                .edit(CRON, true, "spec", "suspend")
                .edit(CRON, setByKubectl("spec", "suspend"), "metadata", "managedFields");
        assertThat(suspendAfter(byHand, "'startingDeadlineSeconds': 5,")).isTrue();
    }

    @Test
    void aDaemonSetSelectsNoNodeAndThenItsOwnAgain() {
        var ref = new ObjectRef("apps", "DaemonSet", "agent");
        var app = running(object(
                "apps/v1",
                "DaemonSet",
                "agent",
                "'spec': {" + template("a:1", "'nodeSelector': {'disk': 'ssd'},") + "}"));
        app.policy = new OperatorPolicy(List.of(), List.of(), "cluster-admin", Set.of("DaemonSet"));

        assertThat(suspended(app).live.get(ref).at(NODE_SELECTOR).fields())
                .containsOnlyKeys("disk", "steward/suspended");
        assertThat(patched(app.modelIs(RUNNING))).containsExactly(new Resume(ref, null));
        assertThat(app.live.get(ref).at(NODE_SELECTOR).fields()).containsOnlyKeys("disk");

        change(app, object("apps/v1", "DaemonSet", "agent", "'spec': {" + template("a:1", "") + "}"))
                .applied();
        assertThat(app.live.get(ref).at(NODE_SELECTOR).value()).isEqualTo(Map.of());
    }

    @Test
    void aMarkThatARollbackHasBroughtBackChangesNoReplicas() {
        var app = running(deployment("web", "web:1", ""))
                .edit(WEB, 5, "spec", "replicas")
                .edit(WEB, "2", "metadata", "annotations", SuspensionSwitch.MARK)
                .edit(WEB, setByKubectl("metadata", "annotations", SuspensionSwitch.MARK), "metadata", "managedFields");

        assertThat(app.actions()).containsExactly(new Resume(WEB, 5));
    }

    @Test
    void aMarkThatIsNoNumberGivesOneReplica() {
        var app = suspended(running(deployment("web", "web:1", "")))
                .edit(WEB, "many", "metadata", "annotations", SuspensionSwitch.MARK);

        assertThat(app.modelIs(RUNNING).actions()).containsExactly(new Resume(WEB, 1));
    }

    /** Returns the CronJob's {@code suspend} after a suspension during which its fields were changed. */
    private static boolean suspendAfter(ApplicationFixture app, String specFields) {
        change(suspended(app), cronJob("backup", specFields)).modelIs(RUNNING).applied();
        assertThat(app.live.get(CRON).at("spec").isTrue("suspend")).isTrue();
        assertThat(patched(app)).containsExactly(new Resume(CRON, null));
        return app.live.get(CRON).at("spec").isTrue("suspend");
    }
}
