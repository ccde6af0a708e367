package dev.steward.system;
import dev.steward.events.report.Reason;

import static dev.steward.events.report.ModelStatus.Status.AVAILABLE;
import static dev.steward.events.report.ModelStatus.Status.BLOCKED;
import static dev.steward.events.report.ModelStatus.Status.DEAD;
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
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.Resource;
import dev.steward.kubernetes.Labels;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.ModelView;
import dev.steward.sandbox.juju.StandInController;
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
    final Suite suite = new Suite();

    private final ManagedModel model = suite.newModel();
    private final Belongings its = new Belongings(model);
    private final ModelView view = Suite.view(model);

    @SideBySide
    void aNamespaceThatMerelyHasTheModelsNameIsNeverTouched() {
        its.create("apiVersion: v1\nkind: Namespace\nmetadata: {name: NAME}");
        its.claim("theirs", null);
        String volume = its.volumes(1).getFirst();

        for (ManagedModel namesake : List.of(model, new ManagedModel(suite.platform(), "kube-system"))) {
            Namespace theirs = Suite.view(namesake).namespace().orElseThrow();
            namesake.create(null);
            namesake.deploy("db", 1, Specifications.PLAIN);
            assertThat(namesake.await(BLOCKED).reason()).isEqualTo(Reason.NAME_TAKEN.code());
            namesake.forceDestroy(0, RELEASE);

            assertThat(namesake.awaitSwept().leftovers()).isEmpty();
            assertThat(Suite.view(namesake).namespace()).contains(theirs);
            assertThat(Suite.view(namesake).names(Secret.class)).doesNotContain("db-application-config");
        }
        assertThat(Belongings.policy(volume)).isEqualTo("Delete");
    }

    @SideBySide
    void volumesBlockForceUntilReleaseKeepsEachOfThemWhoeverClaimedIt() {
        deploy(model, Specifications.WITH_STORAGE);
        its.claim("detached", null);
        its.claim("never-bound", "no-such-class");
        List<String> volumes = its.volumes(2);
        List<String> pods = view.uids(Pod.class);

        model.forceDestroy(0, null);

        assertThat(model.await(BLOCKED).blockers()).map(Blocker::name).contains("detached");
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        assertThat(view.names(ResourceQuota.class)).isEmpty();
        assertThat(volumes).map(Belongings::policy).containsOnly("Delete");

        model.destroy(RELEASE);

        assertThat(model.await(REMOVED).leftovers()).map(Resource::name).containsExactlyInAnyOrderElementsOf(volumes);
        assertThat(view.namespace()).isEmpty();
        assertThat(volumes).map(Belongings::policy).containsOnly("Retain");
    }

    @SideBySide
    void aDestroyNamesEachThingThatItWaitsForAndEndsWhenTheLastGoes() {
        deploy(model, Specifications.PLAIN);
        Pod pod = view.one(Pod.class, "db-0");
        Belongings.setFinalizers(pod, Belongings.FINALIZER);
        ConfigMap held = its.held();
        model.send(
                version -> new ModelResourcesChanged(model.uuid(), version, List.of(new Resource("offer", "shop.db"))));

        model.destroy(null);

        assertThat(model.awaitModel("the pod", it -> Belongings.isHeld(it, "Pod", "db-0"))
                        .blockers())
                .map(Blocker::name)
                .contains("db", "shop.db");
        Belongings.setFinalizers(pod);
        model.awaitModel("the offer alone", it -> names(it).equals(List.of("shop.db")));
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
        model.send(version -> new ModelResourcesChanged(model.uuid(), version, List.of()));
        model.awaitModel("the finalizer", it -> Belongings.isHeld(it, "ConfigMap", "held"));
        assertThat(view.one(ConfigMap.class, "held").getFinalizers()).containsExactly(Belongings.FINALIZER);
        Belongings.setFinalizers(held);
        model.await(REMOVED);
        assertThat(view.namespace()).isEmpty();
    }

    @SideBySide
    void forceListsWhatItSkippedAndTheListShrinksToNothing() {
        deploy(model, Specifications.PLAIN);
        HasMetadata held = its.create("""
                apiVersion: coordination.k8s.io/v1
                kind: Lease
                metadata: {name: held, namespace: NAME, finalizers: [example.com/hold]}
                """);
        var offer = new Resource("offer", "shop.db");
        model.send(version -> new ModelResourcesChanged(model.uuid(), version, List.of(offer)));

        model.forceDestroy(1, DESTROY);

        assertThat(model.await(REMOVED).leftovers())
                .contains(offer, new Resource("Namespace", model.name().value()));
        assertThat(model.awaitModel("the finalizer", it -> Belongings.isHeld(it, "Lease", "held"))
                        .leftovers())
                .contains(new Resource("Lease", "held"));
        Belongings.setFinalizers(held);
        model.awaitModel("the offer alone", it -> it.leftovers().equals(List.of(offer)));
        model.send(version -> new ModelResourcesChanged(model.uuid(), version, List.of()));
        assertThat(model.awaitSwept().leftovers()).isEmpty();
        assertThat(statuses(model).dropWhile(status -> status != REMOVED)).containsOnly(REMOVED);
    }

    @SideBySide
    void aNameIsFreeAfterRemovalAndNeitherModelTakesWhatIsTheOthers() {
        deploy(model, Specifications.WITH_STORAGE);
        String left = its.volumes(1).getFirst();
        Belongings.patch(Belongings.volume(left), Map.of("spec", Map.of("persistentVolumeReclaimPolicy", "Retain")));
        model.remove("db", ApplicationStorage.DESTROY);
        model.await("db", ApplicationStatus.Status.REMOVED);
        model.destroy(null);
        assertThat(model.await(REMOVED).leftovers()).containsExactly(new Resource("PersistentVolume", left));
        var successor = new ManagedModel(suite.platform(), model.name().value());
        deploy(successor, Specifications.WITH_STORAGE);
        String successors = its.volumes(1).getFirst();
        List<String> pods = view.uids(Pod.class);

        model.create(null);
        model.remove("db", ApplicationStorage.DESTROY);
        model.forceDestroy(0, RELEASE);

        model.await("db", ApplicationStatus.Status.REMOVED);
        assertThat(model.await(REMOVED).leftovers()).map(Resource::name).containsExactly(left);
        HasMetadata late = its.create(
                "---\n{apiVersion: v1, kind: ServiceAccount, metadata: {name: late, namespace: NAME, labels: %s}}"
                        .formatted(Json.write(Labels.of(model.uuid(), new ApplicationName("late")))));
        model.deploy("late", 1, Specifications.PLAIN);
        await().until(() -> !Belongings.exists(late));
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
        assertThat(Belongings.policy(successors)).isEqualTo("Delete");
        successor.destroy(DESTROY);
        assertThat(successor.await(REMOVED).leftovers()).isEmpty();
        assertThat(view.volumes()).containsExactly(left);
    }

    @SideBySide
    void aReleasedModelIsLeftAsItIs() {
        deploy(model, Specifications.PLAIN);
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

    @SideBySide
    void theSystemModelIsDeadOnlyWhenNothingOfItsHostedModelsIsLeftAndKeepsItsNamespace() {
        List<ManagedModel> hosted = List.of(suite.newModel(), suite.newModel());
        try (var own = StandInController.start();
                var other = StandInController.start()) {
            model.send(version -> new ModelCreated(model.uuid(), version, model.name(), true, own.details(), null));
            hosted.forEach(each -> each.create(own.details()));
            ManagedModel moved = suite.newModel();
            moved.create(own.details());
            moved.create(other.details());
            moved.await(AVAILABLE);
        }
        model.deploy("controller", 1, Specifications.WITH_STORAGE);
        model.await("controller", ApplicationStatus.Status.ACTIVE);
        for (ManagedModel each : hosted) {
            each.deploy("db", 2, Specifications.WITH_STORAGE);
            new Belongings(each).role(0);
            new Belongings(each).volumes(2);
        }

        model.destroy(DESTROY);

        assertThat(names(model.awaitModel("its models", it -> Reason.HOSTED_MODELS_REMAIN.matches(it.reason()))))
                .containsExactlyInAnyOrder(
                        hosted.get(0).name().value(), hosted.get(1).name().value(), "controller");
        hosted.forEach(each -> each.destroy(DESTROY));
        assertThat(view.names(Pod.class)).containsExactly("controller-0");
        assertThat(model.await(DEAD).leftovers()).isEmpty();
        assertThat(hosted).allSatisfy(UndertakerIT::leftNothing);
        assertThat(view.namespace().orElseThrow().isMarkedForDeletion()).isFalse();
        assertThat(its.volumes(1)).map(Belongings::policy).containsExactly("Delete");
    }

    @SideBySide
    void applicationsThatRaceWithTheDestroyLeaveNothingBehind() {
        List<ManagedModel> models = Stream.generate(suite::newModel).limit(4).toList();
        for (int i = 0; i < models.size(); i++) {
            ManagedModel each = models.get(i);
            each.create(null);
            if (i >= 2) {
                each.await(AVAILABLE);
            }
            each.deploy("before", 1, Specifications.WITH_STORAGE);
            if (i % 2 == 0) {
                each.destroy(DESTROY);
            } else {
                each.forceDestroy(0, DESTROY);
            }
            each.deploy("after", 1, Specifications.WITH_STORAGE);
        }

        for (ManagedModel each : models) {
            each.await("before", ApplicationStatus.Status.REMOVED);
            each.await("after", ApplicationStatus.Status.REMOVED);
            each.awaitSwept();
            await().untilAsserted(() -> leftNothing(each));
        }
        var late = new Belongings(models.getFirst());
        late.role(0);
        await().until(late::roles, List::isEmpty);
    }

    @SideBySide
    @Tag("slow")
    void ofAHundredModelsDestroyedTogetherExactlyThoseHeldByFinalizersStayAndEachNamesItsOwn() {
        List<ManagedModel> models = Stream.generate(suite::newModel).limit(100).toList();
        models.forEach(each -> each.create(null));
        models.forEach(each -> each.await(AVAILABLE));
        List<ManagedModel> stuck =
                IntStream.range(0, 10).mapToObj(i -> models.get(i * 10)).toList();
        List<ConfigMap> held =
                stuck.stream().map(each -> new Belongings(each).held()).toList();

        models.forEach(each -> each.destroy(DESTROY));

        models.stream().filter(each -> !stuck.contains(each)).forEach(each -> each.await(REMOVED));
        stuck.forEach(each -> each.awaitModel("its blocker", it -> Belongings.isHeld(it, "ConfigMap", "held")));
        assertThat(models)
                .filteredOn(each -> Suite.view(each).namespace().isPresent())
                .isEqualTo(stuck);
        assertThat(stuck.stream().flatMap(this::statuses)).doesNotContain(REMOVED);
        held.forEach(Belongings::setFinalizers);
    }

    private static void deploy(ManagedModel model, String specification) {
        model.create(null);
        model.deploy("db", 1, specification);
        model.await("db", ApplicationStatus.Status.ACTIVE);
    }

    private static void leftNothing(ManagedModel model) {
        assertThat(Suite.view(model).namespace()).isEmpty();
        assertThat(Suite.view(model).volumes()).isEmpty();
        assertThat(new Belongings(model).roles()).isEmpty();
    }

    private static List<String> names(ModelStatus report) {
        return report.blockers().stream().map(Blocker::name).toList();
    }

    private Stream<ModelStatus.Status> statuses(ManagedModel of) {
        return suite.reportsAbout(of.uuid()).stream()
                .filter(ModelStatus.class::isInstance)
                .map(report -> ((ModelStatus) report).status());
    }
}
