package dev.steward.system;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.MigrationStatus.Outcome.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelDying;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.command.SandboxCommand;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.ModelView;
import dev.steward.sandbox.host.ChildProcess;
import dev.steward.sandbox.host.Launch;
import dev.steward.sandbox.host.PrivateFiles;
import dev.steward.sandbox.host.Programs;
import dev.steward.sandbox.juju.StandInController;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaim;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServiceAccount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class MigrationLockIT {
    @RegisterExtension
    final Suite suite = new Suite();

    @AutoClose
    private final StandInController target = StandInController.start();

    private final ManagedModel model = suite.newModel();
    private final ModelView view = Suite.view(model);

    @Test
    void noReplicaWritesUnderTheLockAcrossRestartsAndAForcedDestroyWhileOtherModelsCarryOn(@TempDir Path dir) {
        ChildProcess replica = secondProvisioner(dir);
        try {
            model.create(target.details());
            model.deploy("db", 1, Specifications.WITH_STORAGE);
            model.deploy("web", 1, Specifications.PLAIN);
            model.await("db", ACTIVE);
            model.await("web", ACTIVE);
            awaitReady(replica, dir);
            model.enter("1", Phase.QUIESCE, target.details());
            assertThat(model.await(SUCCEEDED).locked()).isTrue();
            Suite.kubernetes().resource(view.one(Service.class, "db")).delete();
            List<String> locked = objects();

            model.scale("db", 3);
            model.remove("web", ApplicationStorage.DESTROY);
            model.deploy("new", 1, Specifications.PLAIN);
            model.send(
                    version -> new ModelDying(model.uuid(), version, true, Duration.ZERO, ModelStorage.DESTROY, null));
            awaitHeldBack();
            Stream.of(SuiteService.PROVISIONER, SuiteService.UNDERTAKER, SuiteService.MIGRATION_MINION)
                    .parallel()
                    .forEach(service -> Suite.sandbox().restart(service, true));
            model.scale("db", 2);
            model.send(
                    version -> new ModelDying(model.uuid(), version, true, Duration.ZERO, ModelStorage.DESTROY, null));
            awaitHeldBack();
            ManagedModel other = suite.newModel();
            other.create(null);
            other.deploy("db", 1, Specifications.PLAIN);
            other.await("db", ACTIVE);

            assertThat(objects()).isEqualTo(locked);
        } finally {
            replica.terminate();
        }
        model.enter("1", Phase.ABORT, target.details());
        model.await(ModelStatus.Status.REMOVED);
    }

    private void awaitHeldBack() {
        for (String application : List.of("db", "web", "new")) {
            model.awaitApplication(application, "the lock", report -> "MigrationLock".equals(report.reason()));
        }
        model.awaitModel("the lock", report -> "MigrationLock".equals(report.reason()));
    }

    /** Each object with what any write by Steward would change; Kubernetes itself keeps writing a StatefulSet's status. */
    private List<String> objects() {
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

    private static ChildProcess secondProvisioner(Path dir) {
        Sandbox sandbox = Suite.sandbox();
        return new Launch("provisioner", dir, dir.resolve("log"))
                .with(
                        Programs.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-jar",
                        SuiteService.PROVISIONER.jar(SandboxCommand.home()))
                .environment(Map.of(
                        "STEWARD_KAFKA_BOOTSTRAP", sandbox.kafkaBootstrap(),
                        "STEWARD_DATABASE_URL", sandbox.databaseUrl(),
                        "KUBECONFIG", sandbox.cluster().kubeconfig().toString(),
                        "SERVER_PORT", "0"))
                .start();
    }

    private static void awaitReady(ChildProcess replica, Path dir) {
        replica.awaitReady(
                () -> PrivateFiles.read(dir.resolve("log")).orElse("").contains("Caught up and working"));
    }
}
