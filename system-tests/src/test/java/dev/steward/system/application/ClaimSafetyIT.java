package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.system.support.SampleManifests.claim;
import static dev.steward.system.support.SampleManifests.configMap;
import static dev.steward.system.support.SampleManifests.deployment;
import static dev.steward.system.support.SampleManifests.objects;
import static dev.steward.system.support.SampleManifests.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.UnitDead;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Unit;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.system.support.ModelKubernetesObjectFactory;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Tests that claims survive when senders change their minds and people interfere. It covers each way to have a
 * claim: the short form's storage, a StatefulSet's template and a claim among the objects.
 */
class ClaimSafetyIT extends ApplicationITBase {
    /** Each application has one pod of the image {@code example:1}, with one claim of 1Gi. */
    private static final Map<String, String> APPLICATIONS = Map.of(
            "units", SampleApplicationSpecs.WITH_STORAGE,
            "set", objects(statefulSet("pg", "example:1", 1, "1Gi")),
            "stated",
                    objects(
                            claim("files", "1Gi"),
                            deployment(
                                    "web",
                                    "example:1",
                                    "",
                                    "volumes: [{name: v, persistentVolumeClaim: {claimName: files}}],")));

    private static final Set<String> NAMES = APPLICATIONS.keySet();

    private final StableStatusWaiter stable = new StableStatusWaiter(steward, model);

    @RunsConcurrently
    void aRemovalThatKeepsSavesTheClaimOfAUnitThatIsStillTearingDown() {
        model.deploy(
                "db",
                1,
                "{\"unitTeardown\": {\"timeout\": \"1h\"}, " + SampleApplicationSpecs.WITH_STORAGE.substring(1));
        model.await("db", ACTIVE);
        List<String> claims = view.uids(PersistentVolumeClaim.class);
        model.remove("db", ApplicationStorage.DESTROY);
        model.awaitReason("db", Reason.UNITS_DYING);

        model.remove("db", ApplicationStorage.KEEP);
        Unit unit = model.awaitReason("db", Reason.UNITS_DYING).units().getFirst();
        steward.platform().send(_ -> new UnitDead(model.uuid(), unit.name(), unit.dyingVersion(), null));

        assertThat(stable.awaitStatus("db", REMOVED).retainedVolumes()).hasSize(1);
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);
    }

    @RunsConcurrently
    void aRemovalThatKeepsSavesTheClaimsOfPodsThatHaveYetToGo() {
        deployAll();
        List<String> claims = view.uids(PersistentVolumeClaim.class);
        List<Pod> pods = view.all(Pod.class);
        pods.forEach(pod -> ModelKubernetesObjectFactory.setFinalizers(pod, ModelKubernetesObjectFactory.FINALIZER));
        NAMES.forEach(name -> model.remove(name, ApplicationStorage.DESTROY));
        NAMES.forEach(name -> model.awaitReason(name, Reason.OBJECTS_REMAIN));

        NAMES.forEach(name -> model.remove(name, ApplicationStorage.KEEP));
        NAMES.forEach(name -> model.awaitReason(name, Reason.OBJECTS_REMAIN));
        pods.forEach(pod -> ModelKubernetesObjectFactory.setFinalizers(pod));

        NAMES.forEach(
                name -> assertThat(model.await(name, REMOVED).retainedVolumes()).hasSize(1));
        assertThat(view.uids(PersistentVolumeClaim.class)).isEqualTo(claims);
    }

    @RunsConcurrently
    void noRolloutReplacesAPodThatHoldsADeletedClaim() {
        List<String> pods = deployAllAndDeleteTheirClaims();

        APPLICATIONS.forEach(
                (name, specification) -> model.deploy(name, null, specification.replace("example:1", "example:2")));

        NAMES.forEach(name -> assertThat(
                        stable.awaitReason(name, Reason.CLAIM_DELETING).message())
                .containsPattern("PersistentVolume pvc-\\S+ to Retain"));
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        assertThat(view.volumes()).hasSize(3);
    }

    @RunsConcurrently
    void noScaleDownTakesAPodThatHoldsADeletedClaim() {
        List<String> pods = deployAllAndDeleteTheirClaims();

        NAMES.forEach(name -> model.scale(name, 0));

        NAMES.forEach(name -> stable.awaitReason(name, Reason.CLAIM_DELETING));
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
    }

    @RunsConcurrently
    void noRemovalThatKeepsTakesAPodThatHoldsADeletedClaim() {
        List<String> pods = deployAllAndDeleteTheirClaims();

        NAMES.forEach(name -> model.remove(name, ApplicationStorage.KEEP));

        NAMES.forEach(name -> stable.awaitReason(name, Reason.CLAIM_DELETING));
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        NAMES.forEach(name -> model.remove(name, ApplicationStorage.DESTROY));
        NAMES.forEach(name -> model.await(name, REMOVED));
    }

    @RunsConcurrently
    void aClaimThatSomeoneGaveToADeploymentOutlivesItsPruning() {
        model.deploy("stated", null, APPLICATIONS.get("stated"));
        model.await("stated", ACTIVE);
        ThirdPartyClusterActions.patch(view.one(PersistentVolumeClaim.class, "files"), """
                {"metadata": {"ownerReferences": [
                  {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "uid": "%s"}]}}
                """.formatted(
                        view.uids(Deployment.class).getFirst()));

        model.deploy("stated", null, objects(configMap("rest", "1")));

        assertThat(stable.awaitStatus("stated", ACTIVE).retainedVolumes()).containsExactly("files");
        assertThat(view.one(PersistentVolumeClaim.class, "files").isMarkedForDeletion())
                .isFalse();
    }

    @RunsConcurrently
    void anExpansionThatNeverFinishesCanBeLoweredAndDoesNotBlockANewImage() {
        deployAll();
        APPLICATIONS.forEach((name, specification) -> model.deploy(name, null, specification.replace("1Gi", "20Ti")));
        NAMES.forEach(name -> model.awaitReason(name, Reason.STORAGE_GROWING));

        APPLICATIONS.forEach((name, specification) ->
                model.deploy(name, null, specification.replace("1Gi", "2Gi").replace("example:1", "example:2")));

        NAMES.forEach(name -> assertThat(model.await(name, ACTIVE).images()).containsExactly("example:2"));
        assertThat(view.all(PersistentVolumeClaim.class))
                .map(claim -> claim.getStatus().getCapacity().get("storage").toString())
                .containsExactly("2Gi", "2Gi", "2Gi");
    }

    @RunsConcurrently
    void theClaimOfAStorageThatWasRenamedIsListedAsRetained() {
        deployAll();
        List<String> old = view.names(PersistentVolumeClaim.class);
        NAMES.forEach(name -> model.remove(name, ApplicationStorage.KEEP));
        NAMES.forEach(name -> model.await(name, REMOVED));

        APPLICATIONS.forEach((name, specification) ->
                model.deploy(name, 1, specification.replaceAll("\"(data|files)\"", "\"other\"")));

        assertThat(NAMES)
                .flatMap(name -> model.await(name, ACTIVE).retainedVolumes())
                .containsExactlyInAnyOrderElementsOf(old);
    }

    private void deployAll() {
        APPLICATIONS.forEach((name, specification) -> model.deploy(name, 1, specification));
        NAMES.forEach(name -> model.await(name, ACTIVE));
        await().until(() -> view.volumes().size() == 3);
    }

    private List<String> deployAllAndDeleteTheirClaims() {
        deployAll();
        view.all(PersistentVolumeClaim.class)
                .forEach(claim -> SharedSandbox.kubernetes().resource(claim).delete());
        NAMES.forEach(name -> model.awaitReason(name, Reason.CLAIM_DELETING));
        return view.uids(Pod.class);
    }
}
