package dev.steward.system;

import static dev.steward.events.report.ModelStatus.Status.AVAILABLE;
import static dev.steward.events.report.ModelStatus.Status.BLOCKED;
import static dev.steward.events.report.ModelStatus.Status.RELEASED;
import static dev.steward.events.report.ModelStatus.Status.REMOVED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Resource;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.ModelView;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimBuilder;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpecBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.VolumeResourceRequirementsBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UndertakerIT {
    @RegisterExtension
    final Suite suite = new Suite();

    private final KubernetesClient kubernetes = Suite.kubernetes();
    private final ManagedModel model = suite.newModel();
    private final ModelView view = Suite.view(model);

    @Test
    void aNamespaceThatMerelyHasTheModelsNameIsNeverTouched() {
        Namespace theirs = kubernetes
                .resource(new NamespaceBuilder()
                        .withNewMetadata()
                        .withName(model.name().value())
                        .endMetadata()
                        .build())
                .create();

        model.create(null);
        model.deploy("db", 1, Specifications.PLAIN);
        assertThat(model.await(BLOCKED).reason()).isEqualTo("NameTaken");
        model.send(version -> new ModelDying(model.uuid(), version, true, Duration.ZERO, ModelStorage.DESTROY, null));
        model.await(REMOVED);

        assertThat(view.namespace()).contains(theirs);
        assertThat(view.names(Secret.class)).isEmpty();
    }

    @Test
    void releaseKeepsEveryVolumeWhoeverClaimedItAndListsThem() {
        model.create(null);
        model.deploy("db", 1, Specifications.WITH_STORAGE);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        createClaim("another-tools", null);
        createClaim("never-bound", "no-such-class");
        List<String> volumes = await().until(view::volumes, found -> found.size() == 2);

        model.destroy(ModelStorage.RELEASE);

        assertThat(model.await(REMOVED).leftovers()).map(Resource::name).containsExactlyInAnyOrderElementsOf(volumes);
        assertThat(view.namespace()).isEmpty();
        assertThat(volumes)
                .allSatisfy(name -> assertThat(kubernetes
                                .persistentVolumes()
                                .withName(name)
                                .get()
                                .getSpec()
                                .getPersistentVolumeReclaimPolicy())
                        .isEqualTo("Retain"));
    }

    @Test
    void aDestroyNamesEachThingThatItWaitsForAndEndsWhenTheLastGoes() {
        model.create(null);
        model.await(AVAILABLE);
        var held = kubernetes.resource(new ConfigMapBuilder()
                .withNewMetadata()
                .withName("held")
                .withNamespace(model.name().value())
                .withFinalizers("example.com/hold")
                .endMetadata()
                .build());
        held.create();
        model.send(
                version -> new ModelResourcesChanged(model.uuid(), version, List.of(new Resource("offer", "shop.db"))));

        model.destroy(null);
        model.awaitModel(
                "the offer alone",
                report -> report.blockers().stream().map(Blocker::name).toList().equals(List.of("shop.db")));
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
        model.send(version -> new ModelResourcesChanged(model.uuid(), version, List.of()));
        model.awaitModel("the finalizer", report -> report.blockers().toString().contains("example.com/hold"));
        held.edit(
                map -> map.edit().editMetadata().withFinalizers().endMetadata().build());

        model.await(REMOVED);
        assertThat(view.namespace()).isEmpty();
    }

    @Test
    void aNameIsFreeAfterRemovalAndTheOldModelsEventsMissTheNewOne() {
        model.create(null);
        model.await(AVAILABLE);
        model.destroy(ModelStorage.DESTROY);
        model.await(REMOVED);
        var successor = new ManagedModel(suite.platform(), model.name().value());
        successor.create(null);
        successor.deploy("db", 1, Specifications.PLAIN);
        successor.await("db", ApplicationStatus.Status.ACTIVE);
        List<String> pods = view.uids(Pod.class);

        model.create(null);
        model.remove("db", ApplicationStorage.DESTROY);
        model.destroy(ModelStorage.DESTROY);
        model.await("db", ApplicationStatus.Status.REMOVED);
        model.await(REMOVED);

        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
    }

    @Test
    void aReleasedModelIsLeftAsItIs() {
        model.create(null);
        model.deploy("db", 1, Specifications.PLAIN);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        model.send(version -> new ModelReleased(model.uuid(), version));
        model.awaitApplication("db", "released", report -> "ModelReleased".equals(report.reason()));

        model.remove("db", ApplicationStorage.DESTROY);
        model.destroy(ModelStorage.DESTROY);
        model.awaitApplication("db", "released", report -> "ModelReleased".equals(report.reason()));
        model.await(RELEASED);

        assertThat(view.names(Pod.class)).containsExactly("db-0");
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
    }

    private void createClaim(String name, String storageClass) {
        var spec = new PersistentVolumeClaimSpecBuilder()
                .withAccessModes("ReadWriteOnce")
                .withStorageClassName(storageClass)
                .withResources(new VolumeResourceRequirementsBuilder()
                        .addToRequests("storage", new Quantity("1Gi"))
                        .build());
        kubernetes
                .resource(new PersistentVolumeClaimBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .withNamespace(model.name().value())
                        .endMetadata()
                        .withSpec(spec.build())
                        .build())
                .create();
    }
}
