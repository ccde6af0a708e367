package dev.steward.system.model;

import static dev.steward.events.report.ModelStatus.Status.AVAILABLE;
import static dev.steward.events.report.ModelStatus.Status.BLOCKED;
import static dev.steward.events.report.ModelStatus.Status.DEAD;
import static dev.steward.events.report.ModelStatus.Status.DESTROYING;
import static dev.steward.events.report.ModelStatus.Status.RELEASED;
import static dev.steward.events.report.ModelStatus.Status.REMOVED;
import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.input.ModelResourcesChanged;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.report.Warning;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Resource;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.ModelKubernetesObjectFactory;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

class UndertakerIT {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    private final ModelDriver model = steward.newModel();
    private final ModelKubernetesObjectFactory factory = new ModelKubernetesObjectFactory(model);
    private final ModelKubernetesObjectReader view = SharedSandbox.view(model);

    @RunsConcurrently
    void aNamespaceThatMerelyHasTheModelsNameIsNeverTouched() {
        factory.create("apiVersion: v1\nkind: Namespace\nmetadata: {name: NAME}");
        factory.createClaim("theirs", null);
        String volume = factory.awaitBoundVolumes(1).getFirst();

        for (ModelDriver namesake : List.of(model, new ModelDriver(steward.platform(), "kube-system"))) {
            Namespace theirs = SharedSandbox.view(namesake).namespace().orElseThrow();
            namesake.create(null);
            namesake.deploy("db", 1, SampleApplicationSpecs.PLAIN);
            assertThat(namesake.await(BLOCKED).reason()).isEqualTo(Reason.NAME_TAKEN.code());
            namesake.forceDestroy(0, RELEASE);

            assertThat(namesake.awaitSwept().leftovers()).isEmpty();
            assertThat(SharedSandbox.view(namesake).namespace()).contains(theirs);
            assertThat(SharedSandbox.view(namesake).names(Secret.class)).doesNotContain("db-application-config");
        }
        assertThat(ModelKubernetesObjectFactory.reclaimPolicy(volume)).isEqualTo("Delete");
    }

    @RunsConcurrently
    void volumesBlockAForcedDestroyUntilStorageReleaseRetainsThemAll() {
        deploy(model, SampleApplicationSpecs.WITH_STORAGE);
        factory.createClaim("detached", null);
        factory.createClaim("never-bound", "no-such-class");
        List<String> volumes = factory.awaitBoundVolumes(2);
        List<String> pods = view.uids(Pod.class);

        model.forceDestroy(0, null);

        assertThat(model.await(BLOCKED).blockers()).map(Blocker::name).contains("detached");
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        assertThat(view.names(ResourceQuota.class)).isEmpty();
        assertThat(volumes).map(ModelKubernetesObjectFactory::reclaimPolicy).containsOnly("Delete");

        model.destroy(RELEASE);

        assertThat(model.await(REMOVED).leftovers()).map(Resource::name).containsExactlyInAnyOrderElementsOf(volumes);
        assertThat(view.namespace()).isEmpty();
        assertThat(volumes).map(ModelKubernetesObjectFactory::reclaimPolicy).containsOnly("Retain");
    }

    @RunsConcurrently
    void aRestoreWithdrawsABlockedDestroyAndComesTooLateForAnAcceptedOne() {
        deploy(model, SampleApplicationSpecs.WITH_STORAGE);
        List<String> pods = view.uids(Pod.class);
        model.destroy(null);
        model.await(BLOCKED);

        model.restore();

        assertThat(model.await(AVAILABLE).blockers()).isEmpty();
        assertThat(view.uids(Pod.class)).isEqualTo(pods);

        model.destroy(DESTROY);
        model.awaitModel("the acceptance", it -> it.status() == DESTROYING || it.status() == REMOVED);
        model.restore();

        assertThat(model.await(REMOVED).warnings())
                .map(Warning::reason)
                .containsExactly(Reason.RESTORE_TOO_LATE.code());
        assertNothingIsLeft(model);
    }

    @RunsConcurrently
    void aDestroyNamesEachThingThatItWaitsForAndEndsWhenTheLastGoes() {
        deploy(model, SampleApplicationSpecs.PLAIN);
        Pod pod = view.one(Pod.class, "db-0");
        ModelKubernetesObjectFactory.setFinalizers(pod, ModelKubernetesObjectFactory.FINALIZER);
        ConfigMap held = factory.createHeldConfigMap();
        model.send(
                version -> new ModelResourcesChanged(model.uuid(), version, List.of(new Resource("offer", "shop.db"))));

        model.destroy(null);

        assertThat(model.awaitModel("the pod", it -> ModelKubernetesObjectFactory.isHeldByFinalizer(it, "Pod", "db-0"))
                        .blockers())
                .map(Blocker::name)
                .contains("db", "shop.db");
        ModelKubernetesObjectFactory.setFinalizers(pod);
        model.awaitModel("the offer alone", it -> names(it).equals(List.of("shop.db")));
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
        model.send(version -> new ModelResourcesChanged(model.uuid(), version, List.of()));
        model.awaitModel(
                "the finalizer", it -> ModelKubernetesObjectFactory.isHeldByFinalizer(it, "ConfigMap", "held"));
        assertThat(view.one(ConfigMap.class, "held").getFinalizers())
                .containsExactly(ModelKubernetesObjectFactory.FINALIZER);
        ModelKubernetesObjectFactory.setFinalizers(held);
        model.await(REMOVED);
        assertThat(view.namespace()).isEmpty();
    }

    @RunsConcurrently
    void forceListsWhatItSkippedAndTheListShrinksToNothing() {
        deploy(model, SampleApplicationSpecs.PLAIN);
        HasMetadata held = factory.create("""
                apiVersion: coordination.k8s.io/v1
                kind: Lease
                metadata: {name: held, namespace: NAME, finalizers: [example.com/hold]}
                """);
        var offer = new Resource("offer", "shop.db");
        model.send(version -> new ModelResourcesChanged(model.uuid(), version, List.of(offer)));

        model.forceDestroy(1, DESTROY);

        assertThat(model.await(REMOVED).leftovers())
                .contains(offer, new Resource("Namespace", model.name().value()));
        assertThat(model.awaitModel(
                                "the finalizer",
                                it -> ModelKubernetesObjectFactory.isHeldByFinalizer(it, "Lease", "held"))
                        .leftovers())
                .contains(new Resource("Lease", "held"));
        ModelKubernetesObjectFactory.setFinalizers(held);
        model.awaitModel("the offer alone", it -> it.leftovers().equals(List.of(offer)));
        model.send(version -> new ModelResourcesChanged(model.uuid(), version, List.of()));
        assertThat(model.awaitSwept().leftovers()).isEmpty();
        assertThat(statuses(model).dropWhile(status -> status != REMOVED)).containsOnly(REMOVED);
    }

    @RunsConcurrently
    void aRemovedModelsNameCanBeReusedAndNeitherModelTouchesTheOthersObjects() {
        deploy(model, SampleApplicationSpecs.WITH_STORAGE);
        String left = factory.awaitBoundVolumes(1).getFirst();
        ModelKubernetesObjectFactory.patch(
                ModelKubernetesObjectFactory.volume(left),
                Map.of("spec", Map.of("persistentVolumeReclaimPolicy", "Retain")));
        model.remove("db", ApplicationStorage.DESTROY);
        model.await("db", ApplicationStatus.Status.REMOVED);
        model.destroy(null);
        assertThat(model.await(REMOVED).leftovers()).containsExactly(new Resource("PersistentVolume", left));
        var successor = new ModelDriver(steward.platform(), model.name().value());
        deploy(successor, SampleApplicationSpecs.WITH_STORAGE);
        String successors = factory.awaitBoundVolumes(1).getFirst();
        List<String> pods = view.uids(Pod.class);

        model.create(null);
        model.remove("db", ApplicationStorage.DESTROY);
        model.forceDestroy(0, RELEASE);

        model.await("db", ApplicationStatus.Status.REMOVED);
        assertThat(model.await(REMOVED).leftovers()).map(Resource::name).containsExactly(left);
        HasMetadata late = factory.create(
                "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: late, namespace: NAME, labels: %s}}"
                        .formatted(Json.write(StewardLabels.of(model.uuid(), new ApplicationName("late")))));
        model.deploy("late", 1, SampleApplicationSpecs.PLAIN);
        await().until(() -> !ModelKubernetesObjectFactory.exists(late));
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
        assertThat(ModelKubernetesObjectFactory.reclaimPolicy(successors)).isEqualTo("Delete");
        successor.destroy(DESTROY);
        assertThat(successor.await(REMOVED).leftovers()).isEmpty();
        assertThat(view.volumes()).containsExactly(left);
    }

    @RunsConcurrently
    void aReleasedModelIsLeftAsItIs() {
        deploy(model, SampleApplicationSpecs.PLAIN);
        Namespace before = view.namespace().orElseThrow();

        model.send(version -> new ModelReleased(model.uuid(), version));
        model.awaitReason("db", Reason.MODEL_RELEASED);
        model.remove("db", ApplicationStorage.DESTROY);
        model.forceDestroy(0, DESTROY);

        model.awaitReason("db", Reason.MODEL_RELEASED);
        model.await(RELEASED);
        assertThat(view.names(Pod.class)).containsExactly("db-0");
        assertThat(view.namespace()).contains(before);
    }

    @RunsConcurrently
    void theSystemModelIsDeadOnlyWhenNothingOfItsHostedModelsIsLeftAndKeepsItsNamespace() {
        List<ModelDriver> hosted = List.of(steward.newModel(), steward.newModel());
        try (var own = StandInController.start();
                var other = StandInController.start()) {
            model.send(version -> new ModelCreated(model.uuid(), version, model.name(), true, own.details(), null));
            hosted.forEach(each -> each.create(own.details()));
            ModelDriver moved = steward.newModel();
            moved.create(own.details());
            moved.create(other.details());
            moved.await(AVAILABLE);
        }
        model.deploy("controller", 1, SampleApplicationSpecs.WITH_STORAGE);
        model.await("controller", ApplicationStatus.Status.ACTIVE);
        for (ModelDriver each : hosted) {
            each.deploy("db", 2, SampleApplicationSpecs.WITH_STORAGE);
            new ModelKubernetesObjectFactory(each).createClusterRole(0);
            new ModelKubernetesObjectFactory(each).awaitBoundVolumes(2);
        }

        model.destroy(DESTROY);

        assertThat(names(model.awaitModel("its models", it -> Reason.HOSTED_MODELS_REMAIN.matches(it.reason()))))
                .containsExactlyInAnyOrder(
                        hosted.get(0).name().value(), hosted.get(1).name().value(), "controller");
        hosted.forEach(each -> each.destroy(DESTROY));
        assertThat(view.names(Pod.class)).containsExactly("controller-0");
        assertThat(model.await(DEAD).leftovers()).isEmpty();
        assertThat(hosted).allSatisfy(UndertakerIT::assertNothingIsLeft);
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
        assertThat(factory.awaitBoundVolumes(1))
                .map(ModelKubernetesObjectFactory::reclaimPolicy)
                .containsExactly("Delete");
    }

    @RunsConcurrently
    void applicationsThatRaceWithTheDestroyLeaveNothingBehind() {
        List<ModelDriver> models = Stream.generate(steward::newModel).limit(4).toList();
        for (int i = 0; i < models.size(); i++) {
            ModelDriver each = models.get(i);
            each.create(null);
            if (i >= 2) {
                each.await(AVAILABLE);
            }
            each.deploy("before", 1, SampleApplicationSpecs.WITH_STORAGE);
            if (i % 2 == 0) {
                each.destroy(DESTROY);
            } else {
                each.forceDestroy(0, DESTROY);
            }
            each.deploy("after", 1, SampleApplicationSpecs.WITH_STORAGE);
        }

        for (ModelDriver each : models) {
            each.await("before", ApplicationStatus.Status.REMOVED);
            each.await("after", ApplicationStatus.Status.REMOVED);
            each.awaitSwept();
            await().untilAsserted(() -> assertNothingIsLeft(each));
        }
        var late = new ModelKubernetesObjectFactory(models.getFirst());
        late.createClusterRole(0);
        await().until(late::clusterRoles, List::isEmpty);
    }

    @RunsConcurrently
    @Tag("slow")
    void ofAHundredModelsDestroyedTogetherExactlyThoseHeldByFinalizersStayAndEachNamesItsOwn() {
        List<ModelDriver> models = Stream.generate(steward::newModel).limit(100).toList();
        models.forEach(each -> each.create(null));
        models.forEach(each -> each.await(AVAILABLE));
        List<ModelDriver> stuck =
                IntStream.range(0, 10).mapToObj(i -> models.get(i * 10)).toList();
        List<ConfigMap> held = stuck.stream()
                .map(each -> new ModelKubernetesObjectFactory(each).createHeldConfigMap())
                .toList();

        models.forEach(each -> each.destroy(DESTROY));

        models.stream().filter(each -> !stuck.contains(each)).forEach(each -> each.await(REMOVED));
        stuck.forEach(each -> each.awaitModel(
                "its blocker", it -> ModelKubernetesObjectFactory.isHeldByFinalizer(it, "ConfigMap", "held")));
        assertThat(models)
                .filteredOn(each -> SharedSandbox.view(each).namespace().isPresent())
                .isEqualTo(stuck);
        assertThat(stuck.stream().flatMap(this::statuses)).doesNotContain(REMOVED);
        held.forEach(ModelKubernetesObjectFactory::setFinalizers);
    }

    private static void deploy(ModelDriver model, String specification) {
        model.create(null);
        model.deploy("db", 1, specification);
        model.await("db", ApplicationStatus.Status.ACTIVE);
    }

    private static void assertNothingIsLeft(ModelDriver model) {
        assertThat(SharedSandbox.view(model).namespace()).isEmpty();
        assertThat(SharedSandbox.view(model).volumes()).isEmpty();
        assertThat(new ModelKubernetesObjectFactory(model).clusterRoles()).isEmpty();
    }

    private static List<String> names(ModelStatus report) {
        return report.blockers().stream().map(Blocker::name).toList();
    }

    private Stream<ModelStatus.Status> statuses(ModelDriver of) {
        return steward.reportsAbout(of.uuid()).stream()
                .filter(ModelStatus.class::isInstance)
                .map(report -> ((ModelStatus) report).status());
    }
}
