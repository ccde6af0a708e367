package dev.steward.system.migration;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.MigrationStatus.Outcome.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ServiceReplica;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class MigrationLockIT {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @AutoClose
    private final StandInController target = StandInController.start();

    private final ModelDriver model = steward.newModel();
    private final ModelKubernetesObjectReader view = SharedSandbox.view(model);

    @Test
    void noReplicaWritesUnderTheLockAcrossRestartsAndAForcedDestroyWhileOtherModelsCarryOn() {
        Sandbox sandbox = SharedSandbox.sandbox();
        try (var replica = ServiceReplica.start(
                StewardService.PROVISIONER,
                sandbox.kafkaBootstrap(),
                sandbox.databaseUrl(),
                "-Dkubeconfig=" + sandbox.cluster().kubeconfig())) {
            model.create(target.details());
            model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
            model.deploy("web", 1, SampleApplicationSpecs.PLAIN);
            model.await("db", ACTIVE);
            model.await("web", ACTIVE);
            replica.awaitReady();
            model.enterPhase("1", Phase.QUIESCE, target.details());
            assertThat(model.await(SUCCEEDED).locked()).isTrue();
            SharedSandbox.kubernetes().resource(view.one(Service.class, "db")).delete();
            List<String> locked = objectVersions();

            model.scale("db", 3);
            model.remove("web", ApplicationStorage.DESTROY);
            model.deploy("new", 1, SampleApplicationSpecs.PLAIN);
            model.forceDestroy(0, ModelStorage.DESTROY);
            awaitHeldBack();
            Stream.of(StewardService.PROVISIONER, StewardService.UNDERTAKER, StewardService.MIGRATION_MINION)
                    .parallel()
                    .forEach(service -> SharedSandbox.sandbox().restart(service, true));
            model.scale("db", 2);
            model.forceDestroy(0, ModelStorage.DESTROY);
            awaitHeldBack();
            ModelDriver other = steward.newModel();
            other.create(null);
            other.deploy("db", 1, SampleApplicationSpecs.PLAIN);
            other.await("db", ACTIVE);

            assertThat(objectVersions()).isEqualTo(locked);
        }
        model.enterPhase("1", Phase.ABORT, target.details());
        model.await(ModelStatus.Status.REMOVED);
    }

    @Test
    void theModelIsNotLockedWhileAWriteThatBeganEarlierIsStillUnderWay() {
        model.create(null);
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        model.await("db", ACTIVE);
        try (var silent = StandInController.start()) {
            silent.goSilent();
            // The API server holds each write until this webhook has timed out, and then makes it.
            var stall = SharedSandbox.kubernetes().resource("""
                    apiVersion: admissionregistration.k8s.io/v1
                    kind: ValidatingWebhookConfiguration
                    metadata: {name: %1$s}
                    webhooks:
                    - name: stall.example.com
                      clientConfig: {url: "https://%2$s/"}
                      rules: [{apiGroups: [apps], apiVersions: [v1], operations: [UPDATE], resources: [statefulsets]}]
                      namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                      admissionReviewVersions: [v1]
                      sideEffects: None
                      failurePolicy: Ignore
                      timeoutSeconds: 4
                    """.formatted(
                            model.name(), silent.details().addresses().getFirst()));
            stall.create();
            await().ignoreExceptions().until(() -> {
                SharedSandbox.kubernetes()
                        .resource(view.one(StatefulSet.class, "db"))
                        .dryRun()
                        .update();
                return silent.connections() > 0;
            });
            int before = silent.connections();
            model.scale("db", 2);
            await().until(() -> silent.connections() > before);

            model.enterPhase("1", Phase.QUIESCE, target.details());

            assertThat(model.await(SUCCEEDED).locked()).isTrue();
            assertThat(view.one(StatefulSet.class, "db").getSpec().getReplicas())
                    .isEqualTo(2);
            stall.delete();
        }
    }

    private void awaitHeldBack() {
        for (String application : List.of("db", "web", "new")) {
            model.awaitReason(application, Reason.MIGRATION_LOCK);
        }
        model.awaitModel("the lock", report -> Reason.MIGRATION_LOCK.matches(report.reason()));
    }

    /**
     * Returns each object's UID and version, which any write by Steward would change. For a StatefulSet it takes the
     * generation, because Kubernetes keeps writing its status.
     */
    private List<String> objectVersions() {
        Stream<HasMetadata> contents = Stream.<Class<? extends HasMetadata>>of(
                        StatefulSet.class,
                        Pod.class,
                        PersistentVolumeClaim.class,
                        Secret.class,
                        Service.class,
                        ServiceAccount.class,
                        ResourceQuota.class)
                .flatMap(kind -> view.all(kind).stream());
        return Stream.concat(view.namespace().stream(), contents)
                .map(object -> object.getKind() + " " + object.getMetadata().getUid() + " "
                        + (object instanceof StatefulSet
                                ? object.getMetadata().getGeneration()
                                : object.getMetadata().getResourceVersion()))
                .toList();
    }
}
