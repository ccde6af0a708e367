package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.events.report.ApplicationStatus.Status.SUSPENDED;
import static dev.steward.system.support.SampleManifests.configMap;
import static dev.steward.system.support.SampleManifests.deployment;
import static dev.steward.system.support.SampleManifests.job;
import static dev.steward.system.support.SampleManifests.object;
import static dev.steward.system.support.SampleManifests.objects;
import static dev.steward.system.support.SampleManifests.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelStorage;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.ReplicaSet;
import io.fabric8.kubernetes.api.model.batch.v1.CronJob;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import java.util.List;

/** Tests pausing, suspending and resuming applications against Kubernetes' real controllers. */
class SuspensionIT extends ApplicationITBase {
    private static final String AUTOSCALER = object(
            "autoscaling/v2",
            "HorizontalPodAutoscaler",
            "web",
            "spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 9}");
    private static final String BACKUP = object("batch/v1", "CronJob", "backup", """
            spec: {schedule: '0 0 29 2 *', suspend: false, jobTemplate: {spec: {template:
              {spec: {restartPolicy: Never, containers: [{name: main, image: 'backup:1'}]}}}}}""");

    @RunsConcurrently
    void unitsComeBackOnTheirVolumesWithTheirPasswordAndADestroyAwaitsNoTeardown() {
        String specification = SampleApplicationSpecs.WITH_STORAGE.replace(
                "\"storage\"", "\"unitTeardown\": {\"timeout\": \"600s\"}, \"storage\"");
        model.deploy("db", 2, specification);
        ApplicationStatus before = model.await("db", ACTIVE);
        List<String> claims = view.uids(PersistentVolumeClaim.class);

        ApplicationStatus down = suspend("db");
        assertThat(view.names(Pod.class)).isEmpty();
        assertThat(down.scale()).isEqualTo(2);
        assertThat(down.retainedVolumes()).isEmpty();

        model.changeState(ModelRunState.RUNNING);
        ApplicationStatus after = model.await("db", ACTIVE);
        assertThat(after.readyUnits()).isEqualTo(2);
        assertThat(after.passwordHash()).isEqualTo(before.passwordHash());
        assertThat(after.warnings()).isEmpty();
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);

        suspend("db");
        model.destroy(ModelStorage.DESTROY);
        model.await("db", REMOVED);
        assertThat(steward.reportsAbout(before.key()))
                .filteredOn(report -> report.key().equals(before.key()))
                .flatMap(report -> ((ApplicationStatus) report).units())
                .map(Unit::life)
                .containsOnly(Unit.Life.ALIVE);
    }

    @RunsConcurrently
    void workloadsComeBackWithTheirReplicasAndWithTheChangeThatWasStored() {
        String pg = statefulSet("pg", "pg:1", 2, "1Gi");
        model.deploy("shop", null, objects(deployment("web", "web:1", "", ""), AUTOSCALER, pg));
        model.await("shop", ACTIVE);
        scaleWebByHand(3);
        model.awaitApplication("shop", "5 pods", report -> report.readyUnits() == 5);
        List<String> claims = view.uids(PersistentVolumeClaim.class);

        assertThat(suspend("shop").warnings()).isEmpty();
        assertThat(view.names(Pod.class)).isEmpty();
        scaleWebByHand(1);
        model.awaitApplication(
                "shop",
                "the repair",
                report -> report.status() == SUSPENDED && !report.warnings().isEmpty());

        model.deploy("shop", null, objects(deployment("web", "web:2", "", ""), AUTOSCALER, pg));
        assertThat(model.await("shop", SUSPENDED).images()).contains("web:1");
        ReplicaSet old = view.all(ReplicaSet.class).getFirst();
        model.changeState(ModelRunState.RUNNING);

        ApplicationStatus after = model.await("shop", ACTIVE);
        assertThat(after.readyUnits()).isEqualTo(5);
        assertThat(after.images()).contains("web:2");
        assertThat(after.warnings()).isEmpty();
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);
        assertThat(view.one(ReplicaSet.class, old.getMetadata().getName())
                        .getMetadata()
                        .getGeneration())
                .as("the generation of the old ReplicaSet, which scaling it would raise")
                .isEqualTo(old.getMetadata().getGeneration());
    }

    @RunsConcurrently
    void aChangeWhosePodsWouldBeRefusedDoesNotKeepTheApplicationDown() {
        String web = deployment("web", "web:1", "replicas: 2,", "");
        model.deploy("shop", null, objects(web));
        model.await("shop", ACTIVE);
        suspend("shop");
        model.deploy(
                "shop",
                null,
                objects(web.replace("image:", "securityContext: {capabilities: {add: [SYS_ADMIN]}}, image:")));
        model.await("shop", SUSPENDED);

        model.changeState(ModelRunState.RUNNING);

        ApplicationStatus report = model.awaitApplication("shop", "2 pods", seen -> seen.readyUnits() == 2);
        assertThat(report.reason()).isEqualTo(Reason.PODS_REFUSED.code());
        assertThat(view.all(ReplicaSet.class)).hasSize(1);
    }

    @RunsConcurrently
    void unfinishedJobsStopWithoutFailingAndAFinishedOneIsLeftAlone() {
        model.deploy("shop", null, objects(BACKUP, job("done", "done:1", "", "0"), job("long", "long:1", "", "never")));
        await().until(() -> view.names(Job.class).size() == 2
                && view.one(Job.class, "done").getStatus().getCompletionTime() != null);
        String cronJob = view.one(CronJob.class, "backup").getMetadata().getUid();
        ThirdPartyClusterActions.create(
                model,
                job("backup-1", "backup:1", "", "never")
                        .replace(
                                "{name: backup-1}",
                                "{name: backup-1, ownerReferences: [{apiVersion: batch/v1, kind: CronJob, name: backup, uid: %s, controller: true}]}"
                                        .formatted(cronJob)));
        ThirdPartyClusterActions.create(model, job("theirs", "theirs:1", "", "never"));
        await().until(() -> jobsWithRunningPods().equals(List.of("backup-1", "long", "theirs")));

        suspend("shop");
        assertThat(jobsWithRunningPods()).containsExactly("theirs");
        assertThat(view.one(CronJob.class, "backup").getSpec().getSuspend()).isTrue();

        model.changeState(ModelRunState.RUNNING);
        await().until(() -> jobsWithRunningPods().equals(List.of("backup-1", "long", "theirs")));
        assertThat(model.awaitReason("shop", Reason.OBJECTS_NOT_READY).warnings())
                .isEmpty();
        assertThat(view.one(CronJob.class, "backup").getSpec().getSuspend()).isFalse();
        assertThat(view.one(Job.class, "done").getMetadata().getGeneration()).isEqualTo(1);
        assertThat(view.all(Job.class)).allSatisfy(job -> {
            assertThat(job.getStatus().getFailed()).isNull();
            assertThat(job.getMetadata().getAnnotations()).doesNotContainKey("steward/suspended-from");
        });
    }

    @RunsConcurrently
    void aPausedModelStaysDownAndKeepsHandEditsUntilItRunsAgain() {
        model.deploy("shop", null, objects(deployment("web", "web:1", "replicas: 1,", ""), configMap("settings", "1")));
        model.await("shop", ACTIVE);
        suspend("shop");
        model.changeState(ModelRunState.PAUSED);
        assertThat(model.awaitReason("shop", Reason.MODEL_PAUSED).message()).startsWith("Deployment web: resuming it");

        ThirdPartyClusterActions.patch(view.one(ConfigMap.class, "settings"), "{\"data\": {\"key\": \"edited\"}}");
        scaleWebByHand(2);
        model.awaitApplication(
                "shop",
                "the hand edits",
                report -> report.readyUnits() == 2
                        && report.message().startsWith("ConfigMap settings: updating data.key"));
        assertThat(view.one(ConfigMap.class, "settings").getData()).containsValue("edited");

        model.changeState(ModelRunState.RUNNING);
        assertThat(model.await("shop", ACTIVE).readyUnits()).isEqualTo(1);
        assertThat(view.one(ConfigMap.class, "settings").getData()).containsValue("1");
    }

    private ApplicationStatus suspend(String application) {
        model.changeState(ModelRunState.SUSPENDED);
        return model.await(application, SUSPENDED);
    }

    private void scaleWebByHand(int replicas) {
        ThirdPartyClusterActions.patch(
                view.one(Deployment.class, "web"), "{\"spec\": {\"replicas\": " + replicas + "}}");
    }

    private List<String> jobsWithRunningPods() {
        return view.all(Pod.class).stream()
                .filter(pod -> pod.getStatus().getPhase().equals("Running"))
                .map(pod -> pod.getMetadata().getOwnerReferences().getFirst().getName())
                .sorted()
                .toList();
    }
}
