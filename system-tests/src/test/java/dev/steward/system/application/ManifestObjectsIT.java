package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.BLOCKED;
import static dev.steward.events.report.ApplicationStatus.Status.ERROR;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.system.support.SampleManifests.claim;
import static dev.steward.system.support.SampleManifests.configMap;
import static dev.steward.system.support.SampleManifests.deployment;
import static dev.steward.system.support.SampleManifests.job;
import static dev.steward.system.support.SampleManifests.object;
import static dev.steward.system.support.SampleManifests.objects;
import static dev.steward.system.support.SampleManifests.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.networking.v1.Ingress;
import java.util.List;

/** Tests changing, pruning, repairing and removing applications that consist of ordinary manifests. */
class ManifestObjectsIT extends ApplicationITBase {
    private static final String WEB = deployment("web", "web:1", "replicas: 2,", "");
    private static final String INGRESS = object(
            "networking.k8s.io/v1",
            "Ingress",
            "web",
            "spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}");

    @RunsConcurrently
    void objectsAreChangedRepairedPrunedAndRemovedAndTheirCopiesAreLeftAlone() {
        deploy(WEB, configMap("settings", "1"), INGRESS);
        ThirdPartyClusterActions.patch(
                view.one(Ingress.class, "web"),
                "status",
                "{\"status\": {\"loadBalancer\": {\"ingress\": [{\"ip\": \"192.0.2.7\"}]}}}");
        model.awaitApplication(
                "shop", "the address", report -> report.addresses().contains("192.0.2.7"));
        ConfigMap settings = view.one(ConfigMap.class, "settings");
        SharedSandbox.kubernetes()
                .resource(settings.edit()
                        .editMetadata()
                        .withName("copy")
                        .withResourceVersion(null)
                        .endMetadata()
                        .build())
                .create();

        ThirdPartyClusterActions.patch(settings, "{\"data\": {\"key\": \"edited\"}}");
        await().until(() -> view.one(ConfigMap.class, "settings").getData().containsValue("1"));

        ApplicationStatus report = deploy(deployment("web", "web:2", "replicas: 1,", ""));
        assertThat(report.images()).containsExactly("web:2");
        assertThat(view.names(Ingress.class)).isEmpty();
        assertThat(view.names(ConfigMap.class)).contains("copy").doesNotContain("settings");

        // The server's default rollingUpdate conflicts with Recreate, and by now no field manager owns it.
        deploy(deployment("web", "web:2", "replicas: 1, strategy: {type: Recreate},", ""));
        assertThat(view.one(Deployment.class, "web").getSpec().getStrategy().getType())
                .isEqualTo("Recreate");

        model.remove("shop", ApplicationStorage.DESTROY);
        assertThat(model.await("shop", REMOVED).objects()).isEmpty();
        assertThat(view.names(Pod.class)).isEmpty();
        assertThat(view.names(Deployment.class)).isEmpty();
        assertThat(view.names(ConfigMap.class)).contains("copy");
    }

    @RunsConcurrently
    void aPodTemplateWithAVariableTwiceCanBeChangedAndAnAccountCanBeDropped() {
        String account = object("v1", "ServiceAccount", "own", "");
        String twice = "env: [{name: A, value: '1'}, {name: A, value: '2'}], image:";
        String migrate =
                job("migrate", "a:1", "ttlSecondsAfterFinished: 60,", "0").replace("image:", twice);
        for (String image : List.of("a:1", "a:2")) {
            deploy(
                    account,
                    deployment("web", image, "", "serviceAccountName: own,"),
                    deployment("twice", image, "", "").replace("image:", twice),
                    migrate);
        }
        assertThat(podOf("twice").getContainers().getFirst().getEnv()).hasSize(2);

        deploy(deployment("web", "a:2", "", ""), deployment("twice", "a:3", "", ""));

        assertThat(podOf("web").getServiceAccountName()).isNull();
        assertThat(podOf("twice").getContainers().getFirst().getEnv()).isEmpty();
    }

    @RunsConcurrently
    void nothingOfARefusedChangeIsWrittenAndScalingStillWorks() {
        deploy(WEB, configMap("settings", "1"), INGRESS);

        model.deploy(
                "shop",
                null,
                objects(
                        WEB.replace("image:", "resources: {requests: {cpu: 2}, limits: {cpu: 1}}, image:"),
                        configMap("settings", "2"),
                        configMap("more", "1")));
        assertThat(model.await("shop", ERROR).message())
                .startsWith("Deployment web: ")
                .contains("resources.requests");
        model.scale("shop", 3);

        assertThat(model.awaitApplication("shop", "3 pods", report -> report.readyUnits() == 3)
                        .reason())
                .isEqualTo(Reason.CLUSTER_REFUSED.code());
        assertThat(view.one(ConfigMap.class, "settings").getData()).containsValue("1");
        assertThat(view.names(ConfigMap.class)).doesNotContain("more");
        assertThat(view.names(Ingress.class)).containsExactly("web");
    }

    @RunsConcurrently
    void aChangeToAnImmutableFieldIsNamedAndNothingIsLost() {
        String frozen = configMap("frozen", "1") + "immutable: true";
        deploy(WEB, frozen);
        List<String> pods = view.uids(Pod.class);

        model.deploy("shop", null, objects(WEB.replace("Helm", "other"), frozen));
        assertThat(model.await("shop", BLOCKED).message()).isEqualTo("Deployment web: spec.selector cannot change");

        // Only the API server knows that this field is immutable.
        model.deploy("shop", null, objects(WEB.replace("web:1", "web:2"), frozen.replace("true", "false")));
        ApplicationStatus report = model.await("shop", BLOCKED);
        assertThat(report.reason()).isEqualTo(Reason.FIELD_IMMUTABLE.code());
        assertThat(report.message()).startsWith("ConfigMap frozen: ");

        deploy(WEB, frozen);
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
    }

    @RunsConcurrently
    void anObjectStaysWithItsFirstApplicationAndAForeignOneIsNeverAdopted() {
        deploy(configMap("shared", "first"), configMap("kept", "1"));
        ThirdPartyClusterActions.create(model, configMap("theirs", "1"));

        model.deploy("blog", null, objects(configMap("shared", "1")));
        model.deploy("wiki", null, objects(configMap("theirs", "2"), WEB));

        assertThat(model.await("blog", BLOCKED).message())
                .isEqualTo("ConfigMap shared: it belongs to the application shop");
        assertThat(model.await("wiki", BLOCKED).message())
                .startsWith("ConfigMap theirs: it exists and is not this application's. To adopt it, run: kubectl");
        assertThat(view.names(Deployment.class)).isEmpty();
        model.remove("wiki", ApplicationStorage.DESTROY);
        deploy(configMap("kept", "1"));

        model.await("blog", ACTIVE);
        model.await("wiki", REMOVED);
        assertThat(view.one(ConfigMap.class, "theirs").getData()).containsValue("1");
    }

    @RunsConcurrently
    void claimsGrowAndOutliveAScaleDownPruningAndARemovalWhateverTheirPolicy() {
        deploy(statefulSet("pg", "pg:1", 2, "1Gi"), claim("files", "1Gi"));
        List<String> claims = view.uids(PersistentVolumeClaim.class);

        assertThat(deploy(statefulSet("pg", "pg:1", 1, "2Gi"), claim("files", "2Gi"))
                        .retainedVolumes())
                .containsExactly("data-pg-1");
        await().untilAsserted(() -> assertThat(view.all(PersistentVolumeClaim.class))
                .map(claim -> claim.getStatus().getCapacity().get("storage").toString())
                .containsExactly("2Gi", "1Gi", "2Gi"));

        model.deploy("thief", null, objects(claim("data-pg-5", "1Gi")));
        assertThat(model.await("thief", BLOCKED).message()).contains("data-pg-5", "StatefulSet pg", "application shop");
        model.remove("thief", ApplicationStorage.DESTROY);

        assertThat(deploy(configMap("rest", "1")).retainedVolumes())
                .containsExactlyInAnyOrder("files", "data-pg-0", "data-pg-1");
        model.remove("shop", ApplicationStorage.KEEP);
        assertThat(model.await("shop", REMOVED).retainedVolumes()).hasSize(3);
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);

        model.remove("shop", ApplicationStorage.DESTROY);
        assertThat(model.await("shop", REMOVED).retainedVolumes()).isEmpty();
        assertThat(view.names(PersistentVolumeClaim.class)).isEmpty();
    }

    @RunsConcurrently
    void aStatefulSetThatIsStuckOnAWrongImageRecovers() {
        model.deploy("shop", null, objects(statefulSet("pg", "registry.invalid/pg:1", 2, "1Gi")));
        assertThat(model.await("shop", ERROR).message()).startsWith("StatefulSet pg: pod pg-0: ErrImagePull");

        assertThat(deploy(statefulSet("pg", "pg:1", 2, "1Gi")).readyUnits()).isEqualTo(2);
    }

    @RunsConcurrently
    void aJobRunsOnceForEachContentAlsoWhenItsTimeToLiveRemovesIt() {
        String first = job("migrate", "migrate:1", "ttlSecondsAfterFinished: 0,", "0");
        deploy(first);
        await().until(() -> view.names(Job.class).isEmpty());

        assertThat(deploy(first, configMap("more", "1")).objects())
                .contains(new ObjectStatus("Job", "migrate", ACTIVE, ""));
        assertThat(view.names(Job.class)).isEmpty();

        model.deploy("shop", null, objects(job("migrate", "migrate:2", "", "3")));
        assertThat(model.awaitApplication(
                                "shop",
                                "the failure",
                                report -> Reason.JOB_FAILED.matches(report.reason())
                                        && report.message().contains("exit code 3"))
                        .message())
                .startsWith("Job migrate: pod migrate-");

        deploy(job("migrate", "migrate:3", "", "0"));
        assertThat(view.one(Job.class, "migrate").getStatus().getSucceeded()).isOne();
        assertThat(view.names(ConfigMap.class)).containsExactly("kube-root-ca.crt");
    }

    @RunsConcurrently
    void whatKeepsAPodFromRunningIsNamed() {
        model.await(ModelStatus.Status.AVAILABLE);
        model.deploy(
                "crash",
                null,
                objects(deployment("crash", "a:1", "", "")
                        .replace(
                                "template: {metadata: {",
                                "template: {metadata: {annotations: {simulated.steward.dev/exit-code: '1'}, ")));
        model.deploy(
                "config",
                null,
                objects(deployment("config", "a:1", "", "volumes: [{name: v, configMap: {name: theirs}}],")));
        model.deploy(
                "secret",
                null,
                objects(deployment("secret", "a:1", "", "")
                        .replace("image:", "envFrom: [{secretRef: {name: mine}}], image:")));

        assertThat(model.await("crash", ERROR).message())
                .matches("Deployment crash: pod crash-\\S+: CrashLoopBackOff.*");
        assertThat(model.awaitReason("config", Reason.CONFIG_MAP_MISSING).message())
                .matches("Deployment config: pod config-\\S+ waits for the ConfigMap theirs");
        assertThat(model.awaitReason("secret", Reason.SECRET_MISSING).message())
                .matches("Deployment secret: pod secret-\\S+ waits for the Secret mine");
        ThirdPartyClusterActions.create(model, configMap("theirs", "1"));
        model.await("config", ACTIVE);

        ThirdPartyClusterActions.create(model, object("v1", "ResourceQuota", "none", "spec: {hard: {pods: 0}}"));
        await().until(() ->
                !view.one(ResourceQuota.class, "none").getStatus().getUsed().isEmpty());
        for (String workload : List.of(WEB, statefulSet("pg", "pg:1", 1, "1Gi"), job("migrate", "a:1", "", "0"))) {
            model.deploy("shop", null, objects(workload));
            assertThat(model.awaitReason("shop", Reason.PODS_REFUSED).message()).contains("exceeded quota: none");
        }
    }

    @RunsConcurrently
    void aMigrationLocksObjectsTooAndAwaitsNoAgentOfTheirs() {
        try (var target = StandInController.start()) {
            deploy(configMap("settings", "1"));
            model.enterPhase("1", Phase.QUIESCE, target.details());
            model.awaitMigration("the lock", MigrationStatus::locked);

            model.deploy("shop", null, objects(configMap("settings", "2")));
            model.awaitReason("shop", Reason.MIGRATION_LOCK);
            model.enterPhase("1", Phase.VALIDATION, target.details());
            model.await(MigrationStatus.Outcome.SUCCEEDED);
            assertThat(view.one(ConfigMap.class, "settings").getData()).containsValue("1");

            model.enterPhase("1", Phase.ABORT, target.details());
            model.await("shop", ACTIVE);
        }
    }

    @RunsConcurrently
    void theShortFormTakesMappedPortsAnAutoscalerOfItsOwnAndAMountByName() {
        String autoscaler = object(
                "autoscaling/v2",
                "HorizontalPodAutoscaler",
                "db",
                "spec: {minReplicas: 2, maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: db}}");
        model.deploy("db", 1, """
                {"containers": [{"name": "main", "image": "example:1", "readinessProbe": {"tcpSocket": {"port": "web"}},
                                 "ports": [{"port": 80, "targetPort": 8080, "name": "web"}, 53, {"port": 53, "protocol": "UDP"}]}],
                 "storage": [{"name": "data", "size": "1Gi"}],
                 "podTemplate": {"spec": {"initContainers": [
                   {"name": "prepare", "image": "example:1", "volumeMounts": [{"name": "data", "mountPath": "/data"}]}]}},
                """ + objects(autoscaler).substring(1));

        ApplicationStatus report =
                model.awaitApplication("db", "2 units", it -> it.status() == ACTIVE && it.scale() == 2);

        assertThat(report.units().getFirst().ports()).containsExactly("8080/TCP", "53/TCP", "53/UDP");
        assertThat(view.one(Service.class, "db").getSpec().getPorts())
                .map(port -> port.getName() + " " + port.getPort() + ">"
                        + port.getTargetPort().getIntVal())
                .containsExactly("web 80>8080", "tcp-53 53>53", "udp-53 53>53");
    }

    private ApplicationStatus deploy(String... documents) {
        model.deploy("shop", null, objects(documents));
        return model.await("shop", ACTIVE);
    }

    private PodSpec podOf(String deployment) {
        return view.one(Deployment.class, deployment).getSpec().getTemplate().getSpec();
    }
}
