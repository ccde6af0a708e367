package dev.steward.system.model;

import static dev.steward.events.report.ModelStatus.Status.BLOCKED;
import static dev.steward.events.report.ModelStatus.Status.DESTROYING;
import static dev.steward.events.report.ModelStatus.Status.REMOVED;
import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.events.value.ModelStorage.RELEASE;
import static dev.steward.system.support.FaultInjectingProxy.about;
import static dev.steward.system.support.FaultInjectingProxy.writesAbout;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.Blocker;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.Controller;
import dev.steward.events.value.Phase;
import dev.steward.events.value.Resource;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.FaultInjectingProxy;
import dev.steward.system.support.ModelKubernetesObjectFactory;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.PersistentVolume;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Tests the undertaker on a cluster that hangs or refuses. */
@Tag("slow")
class UndertakerFaultIT {
    /** This is just below the timeout that would otherwise end a hanging call. */
    private static final Duration CALL_LIMIT = Duration.ofSeconds(9);

    private static ProxiedUndertaker undertaker;
    private static FaultInjectingProxy proxy;
    private static Controller target;

    @BeforeAll
    static void start(@TempDir Path dir) throws Exception {
        undertaker = ProxiedUndertaker.start(dir);
        proxy = undertaker.proxy();
        try (var controller = StandInController.start()) {
            target = controller.details();
        }
    }

    @AfterAll
    static void stop() throws IOException {
        undertaker.close();
    }

    @Nested
    class Killed extends UndertakerKillScenarios {
        Killed() {
            super(undertaker);
        }
    }

    @Nested
    class Running {
        @AutoClose
        private final EventAndReportClient platform =
                new EventAndReportClient(undertaker.sandbox().kafkaBootstrap(), _ -> {});

        private final ModelDriver model = ProxiedUndertaker.createAvailableModel(platform);
        private final ModelKubernetesObjectFactory factory = new ModelKubernetesObjectFactory(model);
        private final ModelKubernetesObjectReader view = SharedSandbox.view(model);

        @RunsConcurrently
        void forceEndsADestroyInTheMiddleOfAHangingCallAndTheSweepFinishesIt() {
            factory.createClaim("data", null);
            factory.createClusterRole(0);
            String volume = factory.awaitBoundVolumes(1).getFirst();
            var hang = proxy.hold(about(model));
            model.destroy(RELEASE);
            hang.awaitHits(1);
            Instant began = Instant.now();

            model.forceDestroy(2, RELEASE);

            Instant deadline = model.awaitModel("a deadline", it -> it.deadline() != null || it.status() == REMOVED)
                    .deadline();
            ModelStatus removed = model.await(REMOVED);
            assertThat(Instant.now()).isBefore(began.plus(CALL_LIMIT)).isAfter(requireNonNullElse(deadline, began));
            assertThat(removed.reason()).isEqualTo(Reason.CLUSTER_UNREACHABLE.code());
            assertThat(removed.leftovers())
                    .containsExactly(new Resource("Namespace", model.name().value()));
            ProxiedUndertaker.createAvailableModel(platform);
            hang.lift();
            assertThat(model.awaitSwept().leftovers()).containsExactly(new Resource("PersistentVolume", volume));
            assertThat(ModelKubernetesObjectFactory.reclaimPolicy(volume)).isEqualTo("Retain");
            assertThat(view.namespace()).isEmpty();
            assertThat(factory.clusterRoles()).isEmpty();
        }

        @RunsConcurrently
        void forceDoesNotWaitForAHangingWriteEither() {
            var hang = proxy.hold(writesAbout(model));
            model.destroy(DESTROY);
            hang.awaitHits(1);
            Instant began = Instant.now();

            model.forceDestroy(0, DESTROY);

            assertThat(model.await(REMOVED).leftovers()).map(Resource::kind).containsExactly("Namespace");
            assertThat(Instant.now()).isBefore(began.plus(CALL_LIMIT));
            hang.lift();
            assertThat(model.awaitSwept().leftovers()).isEmpty();
        }

        @RunsConcurrently
        void theFinalizersOfACustomObjectAVolumeAndTheNamespaceItselfAreNamed() {
            factory.createClaim("data", null);
            PersistentVolume volume = ModelKubernetesObjectFactory.volume(
                    factory.awaitBoundVolumes(1).getFirst());
            Namespace namespace = view.namespace().orElseThrow();
            HasMetadata definition = define("Widget", "Namespaced");
            HasMetadata widget = instance("Widget", "{name: held, namespace: NAME}");
            List<HasMetadata> held = List.of(widget, namespace, volume);
            held.forEach(object ->
                    ModelKubernetesObjectFactory.setFinalizers(object, ModelKubernetesObjectFactory.FINALIZER));

            model.destroy(DESTROY);

            for (HasMetadata object : held) {
                model.awaitModel(
                        object.getKind(),
                        it -> ModelKubernetesObjectFactory.isHeldByFinalizer(
                                it, object.getKind(), object.getMetadata().getName()));
                ModelKubernetesObjectFactory.setFinalizers(object);
            }
            assertThat(model.await(REMOVED).leftovers()).isEmpty();
            assertThat(ModelKubernetesObjectFactory.exists(definition)).isFalse();
        }

        @RunsConcurrently
        void aRefusedCredentialBlocksForceUntilThereIsAStorageChoiceAndIsNeverTakenForSuccess() {
            var refusal = proxy.refuse(about(model), 401);

            model.forceDestroy(0, null);
            assertThat(model.await(BLOCKED).message()).contains("cannot be listed", "refused with 401");
            model.destroy(DESTROY);
            assertThat(model.awaitModel("the refusal", it -> Reason.CREDENTIAL_INVALID.matches(it.reason()))
                            .status())
                    .isEqualTo(DESTROYING);
            model.forceDestroy(1, DESTROY);

            assertThat(model.await(REMOVED).leftovers()).map(Resource::kind).containsExactly("Namespace");
            refusal.lift();
            assertThat(model.awaitSwept().leftovers()).isEmpty();
            assertThat(view.namespace()).isEmpty();
        }

        @RunsConcurrently
        void aWriteThatFailsIsShownAndRetriedAndHoldsUpNoOther() {
            factory.createClusterRole(0);
            var failure = proxy.refuse(writesAbout(model).and(request -> request.contains("/namespaces/")), 500);

            model.destroy(DESTROY);

            ModelStatus report =
                    model.awaitModel("the failure", it -> it.message().contains("refused with 500"));
            assertThat(report.status()).isEqualTo(DESTROYING);
            assertThat(factory.clusterRoles()).isEmpty();
            failure.awaitHits(4);
            failure.lift();
            assertThat(model.await(REMOVED).leftovers()).isEmpty();
        }

        @RunsConcurrently
        void aLastingConflictOrNotFoundBacksOffAndIsReportedByName() {
            ModelDriver unfound = ProxiedUndertaker.createAvailableModel(platform);
            var writes = new AtomicInteger();
            var conflict = proxy.refuse(writesAbout(model).and(_ -> writes.incrementAndGet() > 0), 409);
            var notFound = proxy.refuse(writesAbout(unfound).and(_ -> writes.incrementAndGet() > 0), 404);

            List.of(model, unfound).forEach(each -> each.destroy(DESTROY));

            for (ModelDriver each : List.of(model, unfound)) {
                assertThat(each.awaitModel("the refusal", it -> Reason.CLUSTER_REFUSED.matches(it.reason()))
                                .message())
                        .contains("The request to delete the namespace");
            }
            assertThat(writes).hasValueLessThan(25);
            conflict.lift();
            notFound.lift();
            List.of(model, unfound).forEach(each -> each.await(REMOVED));
        }

        @RunsConcurrently
        void aLockDoesNotWaitForAHangingReadAndPausesTheDeadline() {
            var hang = proxy.hold(about(model).and(request -> request.contains("/persistentvolumeclaims")));
            model.forceDestroy(600, DESTROY);
            hang.awaitHits(1);
            Instant began = Instant.now();
            Instant deadline = model.await(DESTROYING).deadline();

            lock();

            Instant locked = Instant.now();
            assertThat(locked).isBefore(began.plus(CALL_LIMIT));
            assertThat(model.await(BLOCKED).deadline()).isNull();
            Duration pause = Duration.between(locked, Instant.now());
            unlock();
            assertThat(model.await(DESTROYING).deadline())
                    .isAfter(deadline.plus(pause).minusMillis(2));
            hang.lift();
            model.await(REMOVED);
        }

        @RunsConcurrently
        void aLockWaitsForAWriteThatIsUnderWayAndAllowsNoOther() {
            factory.createClusterRole(0);
            var hang = proxy.hold(writesAbout(model));
            model.destroy(DESTROY);
            hang.awaitHits(1);

            model.enterPhase("1", Phase.QUIESCE, target);

            await().during(Duration.ofSeconds(2)).atMost(CALL_LIMIT).until(() -> {
                platform.catchUp();
                return !model.awaitMigration("any report", _ -> true).locked();
            });
            hang.lift();
            model.awaitMigration("the lock", MigrationStatus::locked);
            assertThat(model.await(BLOCKED).reason()).isEqualTo(Reason.MIGRATION_LOCK.code());
            assertThat(proxy.forwarded(writesAbout(model))).hasSize(1);
            assertThat(factory.clusterRoles()).hasSize(1);
        }

        @RunsConcurrently
        void theSweepWritesNothingUnderALockOrAfterARelease() {
            var refusal = proxy.refuse(about(model), 401);
            model.forceDestroy(0, DESTROY);
            model.await(REMOVED);

            lock();
            refusal.lift();
            model.forceDestroy(0, RELEASE);
            model.awaitModel("the lock", it -> it.status() == REMOVED && Reason.MIGRATION_LOCK.matches(it.reason()));
            model.send(version -> new ModelReleased(model.uuid(), version));
            model.awaitModel("the release", it -> Reason.MODEL_RELEASED.matches(it.reason()));
            unlock();
            model.awaitMigration("no lock", it -> !it.locked());
            model.forceDestroy(0, DESTROY);

            assertThat(model.await(REMOVED).leftovers()).map(Resource::kind).containsExactly("Namespace");
            assertThat(proxy.forwarded(writesAbout(model))).isEmpty();
        }

        @RunsConcurrently
        void withoutTheRightToListAKindItsFinalizerIsStillNamed() {
            ConfigMap held = factory.createHeldConfigMap();

            model.destroy(null);

            ModelStatus report = model.awaitModel(
                    "the finalizer", it -> it.blockers().toString().contains(ModelKubernetesObjectFactory.FINALIZER));
            assertThat(report.blockers()).map(Blocker::kind).containsExactly("Namespace");
            ModelKubernetesObjectFactory.setFinalizers(held);
        }

        @RunsConcurrently
        void clusterScopedObjectsGoExceptADefinitionThatAnothersObjectNeeds() {
            HasMetadata shared = define("Shared", "Cluster");
            HasMetadata own = define("Own", "Cluster");
            instance("Own", "{name: NAME, labels: LABELS}");
            List<HasMetadata> ours = List.of(
                    own, instance("Shared", "{name: NAME, labels: LABELS}"), factory.create("""
                            apiVersion: admissionregistration.k8s.io/v1
                            kind: ValidatingWebhookConfiguration
                            metadata: {name: NAME, labels: LABELS}
                            """), factory.create("""
                            apiVersion: storage.k8s.io/v1
                            kind: StorageClass
                            metadata: {name: NAME, labels: LABELS}
                            provisioner: example.com/none
                            """));
            HasMetadata theirs = instance("Shared", "{name: theirs}");

            model.destroy(DESTROY);

            assertThat(model.await(REMOVED).leftovers())
                    .containsExactly(new Resource(
                            "CustomResourceDefinition", shared.getMetadata().getName()));
            assertThat(ours).noneMatch(ModelKubernetesObjectFactory::exists);
            assertThat(ModelKubernetesObjectFactory.exists(theirs)).isTrue();
        }

        private HasMetadata define(String kind, String scope) {
            return factory.create("""
                    apiVersion: apiextensions.k8s.io/v1
                    kind: CustomResourceDefinition
                    metadata: {name: %s.example.com, labels: LABELS}
                    spec:
                      group: example.com
                      names: {plural: %<s, kind: %s}
                      scope: %s
                      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
                    """.formatted(kind.toLowerCase(Locale.ROOT) + "s", kind, scope));
        }

        /** Creates a custom object. It retries, because a definition is served only a moment after it is created. */
        private HasMetadata instance(String kind, String metadata) {
            return await().ignoreExceptions()
                    .until(
                            () -> factory.create(
                                    "apiVersion: example.com/v1\nkind: " + kind + "\nmetadata: " + metadata),
                            Objects::nonNull);
        }

        private void lock() {
            model.enterPhase("1", Phase.QUIESCE, target);
            model.awaitMigration("the lock", MigrationStatus::locked);
        }

        private void unlock() {
            model.enterPhase("1", Phase.ABORTDONE, target);
        }
    }
}
