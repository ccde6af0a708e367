package dev.steward.provisioner.application.rules;

import static dev.steward.events.value.ModelRunState.RUNNING;
import static dev.steward.events.value.ModelRunState.SUSPENDED;
import static dev.steward.provisioner.application.rules.ApplicationFixture.DISK;
import static dev.steward.provisioner.application.rules.ApplicationFixture.STATEFUL_SET;
import static dev.steward.provisioner.application.rules.ApplicationFixture.TRUST;
import static dev.steward.provisioner.application.rules.ApplicationFixture.claimRef;
import static dev.steward.provisioner.application.rules.ApplicationFixture.podRef;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.MODEL;
import static dev.steward.provisioner.application.rules.SampleApplicationEvents.removed;
import static dev.steward.provisioner.application.rules.SuspensionSteps.patched;
import static dev.steward.provisioner.application.rules.SuspensionSteps.suspended;
import static dev.steward.provisioner.application.rules.TestManifests.WEB;
import static dev.steward.provisioner.application.rules.TestManifests.change;
import static dev.steward.provisioner.application.rules.TestManifests.cronJob;
import static dev.steward.provisioner.application.rules.TestManifests.deployment;
import static dev.steward.provisioner.application.rules.TestManifests.job;
import static dev.steward.provisioner.application.rules.TestManifests.object;
import static dev.steward.provisioner.application.rules.TestManifests.running;
import static dev.steward.provisioner.application.rules.TestManifests.template;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Delete;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.DeletePod;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.DisownClaim;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Resume;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.ResumeDependent;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.Suspend;
import dev.steward.provisioner.application.rules.ApplicationWriteAction.SuspendDependent;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.KindHandler;
import dev.steward.provisioner.kinds.ObservedPod;
import dev.steward.provisioner.kinds.StatefulSetKindHandler;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** How the pods of a suspended model's application are stopped, and what is reported meanwhile. */
class SuspensionPlannerTest {
    private static final String TEARDOWN = "\"unitTeardown\": {\"timeout\": \"600s\"}";
    private static final ObjectRef JOB = ResourceType.JOB.ref("migrate");
    private static final ObjectRef CRON = new ObjectRef("batch", "CronJob", "backup");

    @Test
    void unitsStopWithoutATeardownAndTheReportNamesAPodUntilTheyHaveGone() {
        var app = new ApplicationFixture(2, DISK + ", " + TEARDOWN)
                .claim(0, false)
                .claim(1, false)
                .claim(2, false);

        assertThat(patched(app.modelIs(SUSPENDED))).containsExactly(new Suspend(STATEFUL_SET));

        ApplicationStatus stopping = app.report();
        assertThat(stopping.reason()).isEqualTo("Suspending");
        assertThat(stopping.message()).contains("db-0");
        assertThat(stopping.units()).map(Unit::life).containsExactly(Unit.Life.ALIVE, Unit.Life.ALIVE);
        assertThat(app.suspendedFor).isNull();

        app.pods.clear();
        ApplicationStatus stopped = app.report();
        assertThat(stopped.status()).isEqualTo(Status.SUSPENDED);
        assertThat(stopped.scale()).isEqualTo(2);
        assertThat(stopped.retainedVolumes()).containsExactly(claimRef(2).name());
        assertThat(stopped.warnings()).isEmpty();
        assertThat(app.suspendedFor).isEqualTo(app.model.runState().id());
    }

    @Test
    void noPodInTheCacheIsNotEnoughUntilTheControllerHasSeenTheWrite() {
        var app = new ApplicationFixture(1).modelIs(SUSPENDED);
        patched(app);
        app.pods.clear();
        app.acknowledged = false;

        assertThat(app.report().reason()).isEqualTo("Suspending");
        assertThat(app.suspendedFor).isNull();
    }

    @Test
    void eachSuspensionIsConfirmedByOneFreshRead() {
        var app = suspended(new ApplicationFixture(1));
        assertThat(needsFreshRead(app)).isFalse();

        assertThat(needsFreshRead(app.modelIs(RUNNING).modelIs(SUSPENDED))).isTrue();
    }

    @Test
    void aRetiredModelIsSuspended() {
        var app = new ApplicationFixture(1);
        app.model = app.model.with(new ModelDestroyState(1, MODEL, false, null, 0, false, 7L), true);
        patched(app);
        app.pods.clear();

        assertThat(app.report().message()).isEqualTo("The model is retired");
        assertThat(app.suspendedFor).isEqualTo("0/7");
    }

    @Test
    void aRetentionPolicyOrAPodThatOwnsAClaimCannotDeleteIt() {
        var app = new ApplicationFixture(1, DISK)
                .claim(0, true)
                .edit(STATEFUL_SET, "Delete", "spec", "persistentVolumeClaimRetentionPolicy", "whenScaled");

        assertThat(patched(app.modelIs(SUSPENDED)))
                .containsExactly(new DisownClaim(claimRef(0)), new Suspend(STATEFUL_SET));
        assertThat(StatefulSetKindHandler.keepsClaims(app.live.get(STATEFUL_SET)))
                .isTrue();
    }

    @Test
    void aClaimThatIsBeingDeletedKeepsItsPod() {
        var app = new ApplicationFixture(1, DISK)
                .claim(
                        claimRef(0).name(),
                        "1Gi",
                        "1Gi",
                        true,
                        claim -> claim.with("now", "metadata", "deletionTimestamp"));

        assertThat(app.modelIs(SUSPENDED).report().reason()).isEqualTo("ClaimDeleting");
        assertThat(app.suspendedFor).isNull();
    }

    @Test
    void aWorkloadIsSuspendedAlthoughABlockedSpecificationHasDroppedIt() {
        var app = change(running(deployment("web", "web:1", "")), object("v1", "Forbidden", "x", "'spec': {}"));
        assertThat(app.condition().reason()).isEqualTo(Reason.KIND_NOT_ALLOWED);

        assertThat(suspended(app).live.get(WEB).at("spec", "replicas").value()).isEqualTo(0);
    }

    @Test
    void aWorkloadThatKubernetesRefusesToSuspendHoldsUpNoOther() {
        var app = running(deployment("api", "api:1", ""), deployment("web", "web:1", ""));
        app.obstacles.add(
                Condition.error(Reason.CLUSTER_REFUSED, "denied").about(new ObjectRef("apps", "Deployment", "api")));

        assertThat(patched(app.modelIs(SUSPENDED))).containsExactly(new Suspend(WEB));
        assertThat(app.report().message()).isEqualTo("Deployment api: denied");
        assertThat(app.suspendedFor).isNull();
    }

    @Test
    void scalingUpByHandIsUndoneEverMoreSlowlyAndTheRememberedNumberStays() {
        var app = suspended(running(deployment("web", "web:1", "")).edit(WEB, 3, "spec", "replicas"));

        for (int round = 0; round < 5; round++) {
            assertThat(patched(app.edit(WEB, 9, "spec", "replicas"))).containsExactly(new Suspend(WEB));
        }

        assertThat(app.report().reason()).isEqualTo("Contested");
        assertThat(app.warnings()).containsExactly("Repaired");
        assertThat(app.edit(WEB, 9, "spec", "replicas").condition().recheck()).hasSeconds(1);
        assertThat(patched(app.modelIs(RUNNING).edit(WEB, 0, "spec", "replicas")))
                .containsExactly(new Resume(WEB, 3));
        assertThat(TestManifests.rolledOut(app).report().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void aJobIsSuspendedOnlyUntilItHasFinished() {
        var app = running(job("migrate", "")).modelIs(SUSPENDED);
        assertThat(app.actions()).containsExactly(new Suspend(JOB));

        app.edit(JOB, List.of(Map.of("type", "Complete", "status", "True")), "status", "conditions");

        assertThat(app.report().status()).isEqualTo(Status.SUSPENDED);
        assertThat(app.modelIs(RUNNING).report().status()).isEqualTo(Status.ACTIVE);
    }

    @Test
    void aCronJobStopsBeforeItsJobsAndResumesAfterThem() {
        var app = running(cronJob("backup", ""));
        KindHandler kind = ApplicationFixture.KINDS.of(ResourceType.JOB);
        KubernetesObject started = ResourceType.JOB.named("backup-1");
        app.dependents.put(
                CRON, List.of(dependent(started, ApplicationFixture.pod("backup-1-x", Unit.Status.RUNNING, ""))));

        assertThat(patched(app.modelIs(SUSPENDED)))
                .containsExactly(new Suspend(CRON), new SuspendDependent(CRON, started.ref()));

        KubernetesObject stopped = SuspensionSteps.merged(started, kind.suspendingPatch(started));
        app.dependents.put(
                CRON, List.of(dependent(stopped, ApplicationFixture.pod("backup-1-x", Unit.Status.TERMINATED, ""))));
        assertThat(app.condition().message()).contains("backup-1-x");
        assertThat(app.condition().recheck()).isNotNull();
        assertThat(app.modelIs(RUNNING).actions())
                .containsExactly(new ResumeDependent(CRON, started.ref()), new Resume(CRON, null));
    }

    @Test
    void aKindWithPodsAndNoSwitchIsNamedOnceTheRestHasStopped() {
        var app = running(
                deployment("web", "web:1", ""),
                object("example.com/v1", "Widget", "w", "'spec': {" + template("w:1", "") + "}"));

        assertThat(patched(app.modelIs(SUSPENDED))).containsExactly(new Suspend(WEB));
        assertThat(app.report().reason()).isEqualTo("NotSuspendable");
        assertThat(app.report().message()).startsWith("Widget w: ");
        assertThat(app.suspendedFor).isNull();
    }

    @Test
    void podsThatNoControllerWouldDeleteAreDeleted() {
        var orphaned = new ApplicationFixture(1).deleted(STATEFUL_SET).modelIs(SUSPENDED);
        assertThat(orphaned.actions()).containsExactly(new DeletePod(podRef(0)));

        var ordered = new ApplicationFixture(2).edit(STATEFUL_SET, "OrderedReady", "spec", "podManagementPolicy");
        patched(ordered.pod(1, true, Unit.Status.ERROR).modelIs(SUSPENDED));
        assertThat(ordered.actions()).containsExactly(new DeletePod(podRef(1)));
    }

    @Test
    void whatOthersMadeStaysAndTheApplicationCountsAsStopped() {
        var app = new ApplicationFixture(1).want("\"statusOnly\": true").at(ApplicationStage.ABSENT);
        List.copyOf(app.live.keySet()).forEach(app::foreign);

        assertThat(app.modelIs(SUSPENDED).report().status()).isEqualTo(Status.SUSPENDED);
        assertThat(app.lastReport.readyUnits()).isEqualTo(1);
        assertThat(app.suspendedFor).isNotNull();
    }

    @Test
    void aFirstDeploymentWaits() {
        var app =
                new ApplicationFixture(1).emptied().at(ApplicationStage.ABSENT).modelIs(SUSPENDED);

        assertThat(app.report().status()).isEqualTo(Status.SUSPENDED);
        assertThat(app.progress.stage()).isEqualTo(ApplicationStage.ABSENT);
        assertThat(app.suspendedFor).isNotNull();
    }

    @Test
    void anApplicationThatTheDatabaseHasLostIsStoredAsDeployedAndStopped() {
        var app = new ApplicationFixture(1).at(ApplicationStage.ABSENT).modelIs(SUSPENDED);

        assertThat(app.actions()).containsExactly(new Suspend(STATEFUL_SET));
        assertThat(app.progress.stage()).isEqualTo(ApplicationStage.DEPLOYED);
    }

    @Test
    void aRemovalWaitsUnlessItHadBegun() {
        var waiting =
                suspended(new ApplicationFixture(1, DISK).claim(0, false)).send(removed(2, ApplicationStorage.DESTROY));
        assertThat(waiting.report().message()).contains("The removal follows");
        assertThat(waiting.progress.stage()).isEqualTo(ApplicationStage.DEPLOYED);

        var begun = new ApplicationFixture(1)
                .send(removed(2, ApplicationStorage.KEEP))
                .at(ApplicationStage.REMOVING);
        assertThat(begun.modelIs(SUSPENDED).actions()).contains(new Delete(STATEFUL_SET));
    }

    @Test
    void aDestroyStartsNoPodAndAwaitsNoTeardown() {
        var app = suspended(new ApplicationFixture(2, TEARDOWN));
        app.model = app.model.with(new ModelDestroyState(1, MODEL, true, null, 0, true, null), true);

        assertThat(app.actions()).contains(new Delete(STATEFUL_SET)).hasOnlyElementsOfType(Delete.class);
    }

    @Test
    void trustIsStillRevoked() {
        var app = suspended(new ApplicationFixture(1, "\"trust\": true"));

        assertThat(app.want("\"trust\": false").actions()).containsExactly(new Delete(TRUST));
    }

    private static ObservedObject dependent(KubernetesObject job, ObservedPod pod) {
        return new ObservedObject(
                ApplicationFixture.KINDS.of(ResourceType.JOB),
                null,
                job,
                ObjectSyncState.IN_SYNC,
                List.of(pod),
                null,
                List.of());
    }

    private static boolean needsFreshRead(ApplicationFixture app) {
        return InformerCacheBypassRules.areNeededFor(app.plan(), app.desired(), app.state(), app.observed());
    }
}
