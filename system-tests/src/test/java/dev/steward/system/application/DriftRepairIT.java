package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.system.support.SampleManifests.claim;
import static dev.steward.system.support.SampleManifests.configMap;
import static dev.steward.system.support.SampleManifests.deployment;
import static dev.steward.system.support.SampleManifests.objects;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.codec.Json;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.function.Supplier;

/** Tests what happens when people and other controllers edit, scale, roll back and delete Steward's objects. */
class DriftRepairIT extends ApplicationITBase {
    private static final String RESTARTED_AT = "kubectl.kubernetes.io/restartedAt";

    @RunsConcurrently
    void afterADeletedNamespaceTheActiveReportWarnsOfTheLostVolumeAndPassword() {
        ApplicationStatus first = deploy(1, SampleApplicationSpecs.WITH_STORAGE);

        SharedSandbox.kubernetes().namespaces().withName(model.name().value()).delete();

        ApplicationStatus again = model.awaitApplication(
                "a",
                "a new deployment",
                report -> report.status() == ACTIVE && !first.passwordHash().equals(report.passwordHash()));
        assertThat(again.warnings())
                .map(Warning::reason)
                .contains(Reason.VOLUME_REPLACED.code(), Reason.PASSWORD_REPLACED.code());
        assertThat(view.one(StatefulSet.class, "a").getMetadata().getGeneration())
                .isOne();
        assertThat(deploy(1, SampleApplicationSpecs.WITH_STORAGE).warnings()).isEmpty();
    }

    @RunsConcurrently
    void podsRestartWithANewPasswordWhenTheOldOneIsDeletedOrEdited() {
        ApplicationStatus before = deploy(1, SampleApplicationSpecs.PLAIN);
        Supplier<Secret> secret = () -> view.one(Secret.class, "a-application-config");

        for (Runnable change : List.<Runnable>of(
                () -> SharedSandbox.kubernetes().resource(secret.get()).delete(),
                () -> edit(secret.get(), "{'stringData': {'JUJU_K8S_APPLICATION_PASSWORD': 'chosen-by-hand'}}"))) {
            List<String> pods = view.uids(Pod.class);
            String hash = before.passwordHash();
            change.run();

            before = model.awaitApplication(
                    "a", "a new password", report -> report.status() == ACTIVE && !hash.equals(report.passwordHash()));
            assertThat(before.warnings()).map(Warning::reason).contains(Reason.PASSWORD_REPLACED.code());
            assertThat(view.uids(Pod.class)).hasSize(1).doesNotContainAnyElementsOf(pods);
        }
    }

    @RunsConcurrently
    void aStatedClaimThatWasDeletedIsReported() {
        deploy(
                null,
                objects(
                        claim("files", "1Gi"),
                        deployment(
                                "web",
                                "web:1",
                                "",
                                "volumes: [{name: v, persistentVolumeClaim: {claimName: files}}],")));

        SharedSandbox.kubernetes()
                .resource(view.one(PersistentVolumeClaim.class, "files"))
                .delete();
        model.awaitReason("a", Reason.CLAIM_DELETING);
        SharedSandbox.kubernetes()
                .resourceList(view.all(Pod.class).toArray(Pod[]::new))
                .delete();

        assertThat(model.await("a", ACTIVE).warnings()).map(Warning::reason).contains(Reason.VOLUME_REPLACED.code());
    }

    @RunsConcurrently
    void aRollbackOfUnitsIsUndoneWhileARestartAndOthersOwnAdditionsStay() {
        deploy(1, """
                {"containers": [{"name": "main", "image": "a:1", "args": ["--old"], "env": {"OLD": "1", "KEPT": "1"}}, {"name": "side", "image": "s:1"}]}""");
        rollBackAcross(
                StatefulSet.class,
                "a",
                () -> view.one(StatefulSet.class, "a").getSpec().getTemplate(),
                SampleApplicationSpecs.container("\"image\": \"a:2\", \"env\": {\"KEPT\": \"1\"}"));
    }

    @RunsConcurrently
    void aRollbackOfADeploymentIsUndoneWhileARestartAndOthersOwnAdditionsStay() {
        String kept = "{name: KEPT, value: '1'}";
        deploy(
                null,
                objects(deployment("web", "a:1", "", "")
                        .replace(
                                "image: 'a:1'}",
                                "image: 'a:1', args: [--old], env: [{name: OLD, value: '1'}, " + kept
                                        + "]}, {name: side, image: 's:1'}")));
        rollBackAcross(
                Deployment.class,
                "web",
                () -> view.one(Deployment.class, "web").getSpec().getTemplate(),
                objects(deployment("web", "a:2", "", "").replace("image:", "env: [" + kept + "], image:")));
    }

    @RunsConcurrently
    void aRollbackThatAlsoRestoresADeploymentsAnnotationsIsNamed() {
        String web = deployment("web", "a:1", "replicas: 0,", "nodeSelector: {zone: a},");
        deploy(null, objects(web.replace("{name: web}", "{name: web, annotations: {old: '1'}}")));
        Deployment first = view.one(Deployment.class, "web");
        deploy(null, objects(web));

        replace(first, "kubectl", "/metadata/annotations", first.getMetadata().getAnnotations());

        awaitWarning(Reason.REPAIRED, "kubectl brought back metadata.annotations.old");
        assertThat(view.one(Deployment.class, "web").getMetadata().getAnnotations())
                .doesNotContainKey("old");

        edit(first, "{'spec': {'template': {'spec': {'nodeSelector': {'disk': 'ssd'}}}}}");
        awaitWarning(Reason.REPAIRED, "kubectl-edit added to spec.template.spec.nodeSelector");
    }

    @RunsConcurrently
    void aKeptClaimOfAMisspeltClassIsNamedWithAdviceThatWorks() {
        model.deploy(
                "a",
                1,
                SampleApplicationSpecs.WITH_STORAGE.replace("\"size\"", "\"storageClass\": \"standrad\", \"size\""));
        model.awaitApplication(
                "a", "the class's name", report -> report.message().contains("standrad"));
        model.remove("a", ApplicationStorage.KEEP);
        model.await("a", ApplicationStatus.Status.REMOVED);
        PersistentVolumeClaim kept = view.all(PersistentVolumeClaim.class).getFirst();

        model.deploy("a", 1, SampleApplicationSpecs.WITH_STORAGE);

        assertThat(model.await("a", ApplicationStatus.Status.BLOCKED).message())
                .contains("storageClass standrad")
                .endsWith("pvc/" + kept.getMetadata().getName());
        SharedSandbox.kubernetes().resource(kept).delete();
        assertThat(model.await("a", ACTIVE).warnings()).isEmpty();
    }

    @RunsConcurrently
    void aSidecarThatSomeoneAddedToGoesWhenItIsDropped() {
        deploy(
                1,
                "{\"containers\": [{\"name\": \"main\", \"image\": \"a:1\"}, {\"name\": \"side\", \"image\": \"s:1\"}]}");
        edit(
                view.one(StatefulSet.class, "a"),
                "{'spec': {'template': {'spec': {'containers': [{'name': 'side', 'env': [{'name': 'MINE', 'value': '1'}]}]}}}}");
        awaitWarning(Reason.FOREIGN_CHANGE, "containers[side].env[MINE]");

        assertThat(deploy(1, SampleApplicationSpecs.PLAIN).warnings()).isEmpty();
        assertThat(view.one(Pod.class, "a-0").getSpec().getContainers()).hasSize(1);
    }

    @RunsConcurrently
    void repairsNameTheFieldAndWhoHadChangedIt() {
        deploy(
                1,
                SampleApplicationSpecs.container("\"image\": \"a:1\", \"ports\": [80]")
                        .replaceFirst(
                                "}$", ", " + objects(configMap("settings", "1")).substring(1)));

        edit(view.one(ConfigMap.class, "settings"), "{'data': {'key': 'edited'}}");
        awaitWarning(Reason.REPAIRED, "ConfigMap settings: kubectl-edit changed data.key");

        replace(view.one(Service.class, "a"), "kubectl-patch", "/spec/ports/0/port", 8080);
        awaitWarning(Reason.REPAIRED, "Service a: kubectl-patch changed spec.ports");

        scale(0);
        awaitWarning(Reason.REPAIRED, "changed spec.replicas");
    }

    @RunsConcurrently
    void aContestedScaleNamesTheOtherManagerUntilTheApplicationIsAutoscaled() {
        deploy(1, SampleApplicationSpecs.PLAIN);

        for (int round = 0; round < 5; round++) {
            scale(3);
            await().until(() -> view.one(StatefulSet.class, "a").getSpec().getReplicas() == 1);
            model.awaitApplication("a", "the repair", report -> report.units().size() == 1);
        }
        assertThat(model.awaitReason("a", Reason.CONTESTED).message())
                .contains("StatefulSet a: an-autoscaler changed spec.replicas");

        deploy(null, SampleApplicationSpecs.with("\"autoscaled\": true"));
        scale(3);
        assertThat(model.awaitApplication("a", "3 units", report -> report.status() == ACTIVE && report.scale() == 3)
                        .warnings())
                .isEmpty();
    }

    /**
     * Deploys the second specification, and then restores the first pod template as {@code kubectl rollout undo}
     * does.
     */
    private void rollBackAcross(
            Class<? extends HasMetadata> kind, String name, Supplier<PodTemplateSpec> template, String second) {
        PodTemplateSpec first = template.get();
        deploy(null, second);

        replace(view.one(kind, name), "kubectl", "/spec/template", first);
        awaitWarning(Reason.REPAIRED, "kubectl brought back");
        edit(view.one(kind, name), """
                {'spec': {'template': {'metadata': {'annotations': {'%s': 'now'}},
                  'spec': {'containers': [{'name': 'main', 'env': [{'name': 'MINE', 'value': '1'}]}]}}}}""".formatted(RESTARTED_AT));

        ApplicationStatus third = deploy(null, second.replace("a:2", "a:3"));
        assertThat(third.warnings())
                .singleElement()
                .satisfies(warning -> assertThat(warning.message())
                        .endsWith(": kubectl-edit added spec.template.spec.containers[main].env[MINE]"));
        assertThat(template.get().getMetadata().getAnnotations()).containsKey(RESTARTED_AT);
        assertThat(template.get().getSpec().getContainers()).singleElement().satisfies((Container main) -> {
            assertThat(main.getImage()).isEqualTo("a:3");
            assertThat(main.getArgs()).isEmpty();
            assertThat(main.getEnv()).map(EnvVar::getName).containsExactlyInAnyOrder("KEPT", "MINE");
        });
    }

    private ApplicationStatus deploy(Integer scale, String specification) {
        model.deploy("a", scale, specification);
        return model.await("a", ACTIVE);
    }

    private void awaitWarning(Reason reason, String words) {
        model.awaitApplication(
                "a",
                reason.code() + " with " + words,
                report -> report.status() == ACTIVE
                        && report.warnings().stream()
                                .anyMatch(warning -> reason.matches(warning.reason())
                                        && warning.message().contains(words)));
    }

    private void scale(int replicas) {
        SharedSandbox.kubernetes()
                .resource(view.one(StatefulSet.class, "a"))
                .subresource("scale")
                .patch(as("an-autoscaler", PatchType.JSON_MERGE), "{\"spec\": {\"replicas\": " + replicas + "}}");
    }

    /** Patches the object as {@code kubectl edit} does. The patch is JSON with single quotes. */
    private static void edit(HasMetadata object, String patch) {
        SharedSandbox.kubernetes()
                .resource(object)
                .patch(as("kubectl-edit", PatchType.STRATEGIC_MERGE), patch.replace('\'', '"'));
    }

    private static void replace(HasMetadata object, String manager, String pointer, Object value) {
        SharedSandbox.kubernetes()
                .resource(object)
                .patch(
                        as(manager, PatchType.JSON),
                        "[{\"op\": \"replace\", \"path\": %s, \"value\": %s}]"
                                .formatted(
                                        Json.write(pointer),
                                        SharedSandbox.kubernetes()
                                                .getKubernetesSerialization()
                                                .asJson(value)));
    }

    private static PatchContext as(String manager, PatchType type) {
        return new PatchContext.Builder()
                .withFieldManager(manager)
                .withPatchType(type)
                .build();
    }
}
