package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.BLOCKED;
import static dev.steward.events.report.ApplicationStatus.Status.ERROR;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ProvisionerIT {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    private final ModelDriver model = steward.newModel();
    private final ModelKubernetesObjectReader view = SharedSandbox.view(model);

    @Test
    void eventsThatComeBeforeTheirModelTakeEffectWhenItArrives() {
        model.scale("db", 2);
        model.awaitReason("db", Reason.NO_SPECIFICATION);
        model.deploy("db", null, SampleApplicationSpecs.PLAIN);
        model.awaitReason("db", Reason.MODEL_UNKNOWN);

        model.create(null);

        assertThat(model.await("db", ACTIVE).units())
                .map(unit -> unit.name().value())
                .containsExactly("db/0", "db/1");
        assertThat(view.names(Service.class)).containsExactly("db", "db-endpoints");
        assertThat(view.one(Secret.class, "db-application-config").getData())
                .containsOnlyKeys("JUJU_K8S_APPLICATION", "JUJU_K8S_MODEL", "JUJU_K8S_APPLICATION_PASSWORD");
    }

    @Test
    void aNewSpecificationReachesThePodsAndKeepsThePassword() {
        model.create(null);
        model.deploy(
                "web",
                2,
                SampleApplicationSpecs.container(
                        "\"image\": \"example:1\", \"env\": {\"OLD\": \"1\"}, \"ports\": [80]"));
        String password = model.await("web", ACTIVE).passwordHash();

        model.deploy("web", null, """
                {"containers": [{"name": "main", "image": "example:2", "command": ["run"], "args": ["-v"],
                                 "env": {"NEW": ""}, "ports": [8080], "resources": {"requests": {"cpu": 0.5}},
                                 "readinessProbe": {"httpGet": {"port": 8080}}}],
                 "service": {"type": "NodePort", "annotations": {"example.com/a": "b"}}, "restartToken": "1",
                 "constraints": {"arch": "arm64", "zones": ["a"]}, "imagePullSecrets": ["registry"],
                 "podTemplate": {"metadata": {"labels": {"tier": "front"}},
                                 "spec": {"containers": [{"name": "main", "workingDir": "/srv"}],
                                          "volumes": [{"name": "tmp", "emptyDir": {"sizeLimit": "0.5Gi"}}]}}}
                """);

        assertThat(model.await("web", ACTIVE).passwordHash()).isEqualTo(password);
        assertThat(view.all(Pod.class)).hasSize(2).allSatisfy(pod -> {
            var container = pod.getSpec().getContainers().getFirst();
            assertThat(container.getImage()).isEqualTo("example:2");
            assertThat(container.getWorkingDir()).isEqualTo("/srv");
            assertThat(pod.getMetadata().getLabels()).containsEntry("tier", "front");
            assertThat(container.getCommand()).containsExactly("run");
            assertThat(container.getArgs()).containsExactly("-v");
            assertThat(container.getEnv()).map(EnvVar::getName).containsExactly("NEW");
            assertThat(container.getResources().getRequests().get("cpu")).hasToString("500m");
            assertThat(container.getReadinessProbe().getHttpGet().getPort().getIntVal())
                    .isEqualTo(8080);
            assertThat(pod.getMetadata().getAnnotations()).containsEntry("steward/restart-token", "1");
            assertThat(pod.getSpec().getNodeSelector()).containsEntry("kubernetes.io/arch", "arm64");
            assertThat(pod.getSpec().getAffinity().toString()).contains("topology.kubernetes.io/zone");
            assertThat(pod.getSpec().getImagePullSecrets()).containsExactly(new LocalObjectReference("registry"));
        });
        Service service = view.one(Service.class, "web");
        assertThat(service.getSpec().getType()).isEqualTo("NodePort");
        assertThat(service.getSpec().getPorts()).map(ServicePort::getPort).containsExactly(8080);
        assertThat(service.getMetadata().getAnnotations()).containsEntry("example.com/a", "b");
    }

    @Test
    void whatOthersBreakIsRepairedAndNoClaimIsLostToTheirRetentionPolicy() {
        model.create(null);
        model.deploy("db", 2, SampleApplicationSpecs.WITH_STORAGE);
        model.await("db", ACTIVE);

        SharedSandbox.kubernetes().resource(view.one(Service.class, "db")).delete();
        ThirdPartyClusterActions.patch(
                view.one(StatefulSet.class, "db"),
                "{\"spec\": {\"persistentVolumeClaimRetentionPolicy\": {\"whenScaled\": \"Delete\"}}}");
        model.scale("db", 1);

        assertThat(model.await("db", ACTIVE).retainedVolumes()).hasSize(1);
        assertThat(view.names(Service.class)).contains("db");
        assertThat(view.one(StatefulSet.class, "db")
                        .getSpec()
                        .getPersistentVolumeClaimRetentionPolicy()
                        .getWhenScaled())
                .isEqualTo("Retain");
    }

    @Test
    void aNamesakeBlocksTheApplicationAndOutlivesItsRemoval() {
        model.create(null);
        model.await(ModelStatus.Status.AVAILABLE);
        Secret theirs = createSecret("db-application-config");

        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        assertThat(model.await("db", BLOCKED).message()).contains("Secret db-application-config");
        model.remove("db", ApplicationStorage.DESTROY);
        model.await("db", REMOVED);

        assertThat(view.all(Secret.class)).containsExactly(theirs);
        assertThat(view.names(StatefulSet.class)).isEmpty();
    }

    @Test
    void aMissingSecretIsNamedAndWaitedFor() {
        model.create(null);
        model.deploy(
                "db",
                1,
                SampleApplicationSpecs.container(
                        "\"image\": \"example:1\", \"envFromSecrets\": {\"KEY\": {\"secret\": \"mine\", \"key\": \"key\"}}"));
        assertThat(model.awaitReason("db", Reason.SECRET_MISSING).message()).contains("mine");

        createSecret("mine");

        assertThat(model.await("db", ACTIVE).readyUnits()).isOne();
    }

    @Test
    void aWrongImageFollowedByARightOneRecovers() {
        model.create(null);
        model.deploy("db", 2, SampleApplicationSpecs.container("\"image\": \"registry.invalid/db:1\""));
        assertThat(model.await("db", ERROR).message()).contains("ErrImagePull", "registry.invalid/db:1");

        model.deploy("db", null, SampleApplicationSpecs.PLAIN);

        assertThat(model.await("db", ACTIVE).readyUnits()).isEqualTo(2);
    }

    @Test
    void theLongestNameGetsItsPodsAndClaims() {
        String longest = "a".repeat(52);
        model.create(null);
        model.deploy(longest, 1, SampleApplicationSpecs.WITH_STORAGE.replace("\"data\"", "\"" + "d".repeat(63) + "\""));

        assertThat(model.await(longest, ACTIVE).units().getFirst().filesystems())
                .hasSize(1);
    }

    @Test
    void aRemovalWaitsForThePodsAndTheNextDeploymentForTheRemoval() {
        model.create(null);
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        String password = model.await("db", ACTIVE).passwordHash();
        ThirdPartyClusterActions.patch(
                view.one(Pod.class, "db-0"), "{\"metadata\": {\"finalizers\": [\"example.com/hold\"]}}");

        model.remove("db", ApplicationStorage.KEEP);
        model.awaitApplication("db", "the held pod", report -> report.message().endsWith("go: Pod db-0"));
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        model.await("db", ApplicationStatus.Status.TERMINATING);
        assertThat(view.names(StatefulSet.class)).isEmpty();
        ThirdPartyClusterActions.patch(view.one(Pod.class, "db-0"), "{\"metadata\": {\"finalizers\": null}}");

        var report = model.await("db", ACTIVE);
        assertThat(report.units()).map(unit -> unit.name().value()).containsExactly("db/0");
        assertThat(report.passwordHash()).isNotEqualTo(password);
    }

    @Test
    void aLegacyOperatorAndItsWorkloadGoOnlyIfTheyAreThisModels() {
        model.create(null);
        model.await(ModelStatus.Status.AVAILABLE);
        ThirdPartyClusterActions.legacyApplication(model, "db", model.uuid().value());
        ThirdPartyClusterActions.legacyApplication(
                model, "web", UUID.randomUUID().toString());

        model.deploy("db", 1, SampleApplicationSpecs.with("\"charmFormat\": 1"));
        model.deploy("web", 1, SampleApplicationSpecs.PLAIN);
        model.awaitReason("db", Reason.CHARM_FORMAT);
        assertThat(view.names(Pod.class)).contains("db-operator-0");
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);

        model.await("db", ACTIVE);
        assertThat(model.await("web", BLOCKED).reason()).isEqualTo(Reason.NAME_TAKEN.code());
        assertThat(view.names(StatefulSet.class)).containsExactly("db", "web", "web-operator");
        assertThat(view.names(Pod.class)).containsExactly("db-0", "web-0", "web-operator-0");
    }

    @Test
    void whatKubernetesRefusesIsReportedAndACorrectionRecovers() {
        model.create(null);
        model.deploy(
                "db",
                1,
                SampleApplicationSpecs.container(
                        "\"image\": \"example:1\", \"resources\": {\"requests\": {\"cpu\": 2}, \"limits\": {\"cpu\": 1}}, \"livenessProbe\": {\"httpGet\": {\"port\": 80, \"pth\": \"/\"}}"));
        assertThat(model.await("db", ERROR).message()).contains("pth");

        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);

        assertThat(model.await("db", ACTIVE).readyUnits()).isOne();
    }

    private Secret createSecret(String name) {
        return SharedSandbox.kubernetes()
                .resource(new SecretBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withNamespace(model.name().value())
                        .endMetadata()
                        .addToStringData("key", "value")
                        .build())
                .create();
    }
}
