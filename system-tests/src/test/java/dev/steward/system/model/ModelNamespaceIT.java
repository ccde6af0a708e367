package dev.steward.system.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.events.value.Resource;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.ModelKubernetesObjectFactory;
import dev.steward.system.support.RawKafkaTestClient;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Tests that a model keeps its namespace even if events disagree about its name, and that a destroy deletes every
 * namespace with the model's labels.
 */
class ModelNamespaceIT {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    private final ModelDriver model = steward.newModel();
    private final ModelDriver namesake = steward.newModel();
    private final ModelKubernetesObjectFactory factory = new ModelKubernetesObjectFactory(model);
    private final ModelKubernetesObjectReader view = SharedSandbox.view(model);

    @RunsConcurrently
    void twoNamesSentAtOnceGiveOneNamespaceWhichADestroyDeletes() {
        List<ModelDriver> models = Stream.generate(steward::newModel).limit(4).toList();
        try (var producer = SharedSandbox.topics().producer(Map.of())) {
            for (int i = 0; i < models.size(); i++) {
                ModelDriver each = models.get(i);
                for (var event : List.of(
                        created(each, 1 + i % 2, new ModelName(SharedSandbox.freshName())),
                        created(each, 1, each.name()))) {
                    int partition = (i + (event.name().equals(each.name()) ? 1 : 0)) % 3;
                    var _ = producer.send(RawKafkaTestClient.record(event, partition));
                }
                each.deploy("db", 0, SampleApplicationSpecs.PLAIN);
            }
        }

        for (ModelDriver each : models) {
            each.await("db", ApplicationStatus.Status.ACTIVE);
            List<String> namespaces = labelled(each);
            each.awaitModel(
                    "the name of its one namespace",
                    it -> it.status() == Status.AVAILABLE
                            && it.message().contains("name is fixed")
                            && namespaces.equals(List.of(it.name().value())));
            each.destroy(ModelStorage.DESTROY);
        }
        for (ModelDriver each : models) {
            each.await(Status.REMOVED);
            assertThat(labelled(each)).isEmpty();
        }
    }

    @RunsConcurrently
    void aLateEventWithALowerVersionAndAnotherNameTakesNothingFromARunningModel() {
        model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
        model.create(null);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        List<String> pods = view.uids(Pod.class);

        steward.platform().send(_ -> created(model, 1, namesake.name()));
        model.create(null);
        model.scale("db", 2);

        model.await("db", ApplicationStatus.Status.ACTIVE);
        assertThat(model.await(Status.AVAILABLE).message()).contains("name " + namesake.name(), "has no effect");
        assertThat(view.uids(Pod.class)).hasSize(2).containsAll(pods);
        try (var target = StandInController.start()) {
            model.enterPhase("1", Phase.DONE, target.details());
            model.await(MigrationStatus.Outcome.SUCCEEDED);
            assertThat(view.pointsAt("db", target.details())).isTrue();
        }
        assertThat(labelled(model)).containsExactly(model.name().value());
        assertThat(steward.reportsAbout(model.uuid()))
                .filteredOn(ModelStatus.class::isInstance)
                .allMatch(report -> model.name().equals(((ModelStatus) report).name()));
    }

    @RunsConcurrently
    void aDestroyDeletesEveryNamespaceWithTheModelsLabelsAndObeysTheStorageChoice() {
        model.create(null);
        model.await(Status.AVAILABLE);
        factory.create(
                "apiVersion: v1\nkind: Namespace\nmetadata: {name: %s, labels: LABELS}".formatted(namesake.name()));
        var second = new ModelKubernetesObjectFactory(namesake);
        second.createClaim("data", null);
        String volume = second.awaitBoundVolumes(1).getFirst();

        model.destroy(null);
        assertThat(model.await(Status.BLOCKED).reason()).isEqualTo(Reason.STORAGE_CHOICE_NEEDED.code());
        model.destroy(ModelStorage.RELEASE);

        assertThat(model.await(Status.REMOVED).leftovers()).map(Resource::name).containsExactly(volume);
        assertThat(labelled(model)).isEmpty();
        assertThat(ModelKubernetesObjectFactory.reclaimPolicy(volume)).isEqualTo("Retain");
    }

    @RunsConcurrently
    void aStrayNamespaceThatIsBeingDeletedDoesNotHideTheModelsClaims() {
        model.create(null);
        model.await(Status.AVAILABLE);
        factory.createClaim("data", null);
        factory.create(
                "apiVersion: v1\nkind: Namespace\nmetadata: {name: %s, labels: LABELS, finalizers: [example.com/hold]}"
                        .formatted(namesake.name()));
        var stray =
                SharedSandbox.kubernetes().namespaces().withName(namesake.name().value());
        stray.delete();

        model.destroy(null);

        assertThat(model.await(Status.BLOCKED).reason()).isEqualTo(Reason.STORAGE_CHOICE_NEEDED.code());
        ThirdPartyClusterActions.patch(stray.get(), "{\"metadata\": {\"finalizers\": null}}");
    }

    @RunsConcurrently
    void aNamespaceThatIsDeletedByHandIsMadeAgain() {
        model.create(null);
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        model.await("db", ApplicationStatus.Status.ACTIVE);
        Namespace before = view.namespace().orElseThrow();
        List<String> pods = view.uids(Pod.class);

        SharedSandbox.kubernetes().resource(before).delete();

        model.await(Status.WAITING);
        model.await(Status.AVAILABLE);
        assertThat(view.namespace().orElseThrow().getMetadata().getUid())
                .isNotEqualTo(before.getMetadata().getUid());
        await().untilAsserted(() -> assertThat(view.uids(Pod.class)).hasSize(1).isNotEqualTo(pods));
    }

    @RunsConcurrently
    void aReleasedVolumeLeavesTheListOnceItIsBoundAgainOrDeleted() {
        model.create(null);
        namesake.create(null);
        model.await(Status.AVAILABLE);
        factory.createClaim("one", null);
        factory.createClaim("two", null);
        List<String> volumes = factory.awaitBoundVolumes(2);
        model.destroy(ModelStorage.RELEASE);
        assertThat(model.await(Status.REMOVED).leftovers()).hasSize(2);

        var heir = new ModelKubernetesObjectFactory(namesake);
        ThirdPartyClusterActions.patch(
                ModelKubernetesObjectFactory.volume(volumes.getFirst()), "{\"spec\": {\"claimRef\": null}}");
        heir.create("""
                apiVersion: v1
                kind: PersistentVolumeClaim
                metadata: {name: heir, namespace: NAME}
                spec: {volumeName: %s, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                """.formatted(volumes.getFirst()));
        heir.awaitBoundVolumes(1);
        model.awaitModel(
                "one leftover",
                it -> it.leftovers().equals(List.of(new Resource("PersistentVolume", volumes.getLast()))));

        SharedSandbox.kubernetes()
                .resource(ModelKubernetesObjectFactory.volume(volumes.getLast()))
                .delete();
        assertThat(model.awaitModel("no leftover", it -> it.leftovers().isEmpty())
                        .status())
                .isEqualTo(Status.REMOVED);
    }

    @RunsConcurrently
    void aMigrationDoesNotWaitForApplicationsThatAreOnlyObservedOrRemoved() {
        String observed = "{\"statusOnly\": true}";
        try (var home = StandInController.start();
                var target = StandInController.start()) {
            model.create(home.details());
            target.addModel(model.uuid(), model.name());
            model.deploy("db", 0, SampleApplicationSpecs.PLAIN);
            model.deploy("gone", 0, SampleApplicationSpecs.PLAIN);
            model.deploy("theirs", null, observed);
            target.addAgent(
                    model.uuid(),
                    new AgentTag("application-db"),
                    model.await("db", ApplicationStatus.Status.ACTIVE).passwordHash());
            model.await("gone", ApplicationStatus.Status.ACTIVE);
            model.deploy("db", null, observed);
            model.deploy("gone", null, observed);
            model.remove("gone", ApplicationStorage.KEEP);
            model.await("gone", ApplicationStatus.Status.REMOVED);

            for (Phase phase : List.of(Phase.VALIDATION, Phase.SUCCESS)) {
                model.enterPhase("1", phase, target.details());
                model.await(MigrationStatus.Outcome.SUCCEEDED);
            }

            assertThat(view.pointsAt("db", target.details())).isTrue();
            assertThat(view.names(Secret.class)).containsExactly("db-application-config");
        }
    }

    private static ModelCreated created(ModelDriver model, long version, ModelName name) {
        return new ModelCreated(model.uuid(), version, name, false, null, null);
    }

    private static List<String> labelled(ModelDriver model) {
        return SharedSandbox.kubernetes()
                .namespaces()
                .withLabel(StewardLabels.MODEL_UUID, model.uuid().value())
                .list()
                .getItems()
                .stream()
                .map(namespace -> namespace.getMetadata().getName())
                .toList();
    }
}
