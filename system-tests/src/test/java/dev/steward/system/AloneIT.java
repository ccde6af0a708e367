package dev.steward.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.Controller;
import dev.steward.events.value.Phase;
import dev.steward.kubernetes.Labels;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.SuiteService;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.demo.Platform;
import dev.steward.sandbox.juju.StandInController;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;

/** Runs each service as the only one that is deployed, on its own Kafka and PostgreSQL. */
@Tag("slow")
class AloneIT {
    private static Sandbox start(SuiteService service) {
        return Sandbox.start(Suite.options(service.toString())
                .withServices(Set.of(service))
                .withKubeconfig(Suite.sandbox().cluster().kubeconfig()));
    }

    @SideBySide
    void theProvisionerDeploysAndTakesADyingModelsApplicationsDown() {
        alone(SuiteService.PROVISIONER, model -> {
            model.create(null);
            model.deploy("db", 1, Specifications.PLAIN);
            model.await("db", ApplicationStatus.Status.ACTIVE);

            model.destroy(null);

            model.await("db", ApplicationStatus.Status.REMOVED);
            assertThat(Suite.view(model).names(Pod.class)).isEmpty();
        });
    }

    @SideBySide
    void theUndertakerDestroysANamespaceThatBearsTheModelsLabels() {
        alone(SuiteService.UNDERTAKER, model -> {
            model.create(null);
            assertThat(model.await(ModelStatus.Status.WAITING).message()).contains("no provisioner");
            Suite.kubernetes()
                    .resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName(model.name().value())
                            .withLabels(Labels.of(model.uuid()))
                            .endMetadata()
                            .build())
                    .create();
            model.await(ModelStatus.Status.AVAILABLE);

            model.destroy(null);

            model.await(ModelStatus.Status.REMOVED);
            assertThat(Suite.view(model).namespace()).isEmpty();
        });
    }

    @SideBySide
    void theMinionLocksWithNobodyToWaitFor() {
        alone(SuiteService.MIGRATION_MINION, model -> {
            try (var target = StandInController.start()) {
                model.create(null);
                model.enter("1", Phase.QUIESCE, target.details());

                assertThat(model.await(MigrationStatus.Outcome.SUCCEEDED).locked())
                        .isTrue();
            }
        });
    }

    @SideBySide
    void theUpdaterConnects() {
        try (Sandbox sandbox = start(SuiteService.CONTROLLER_UPDATER);
                var platform = new Platform(sandbox.kafkaBootstrap(), _ -> {});
                var peer = StandInController.start()) {
            Controller known = peer.details();
            platform.send(version ->
                    new ExternalControllerAdded(known.uuid(), version, null, known.addresses(), known.caCert()));

            platform.await(
                    ExternalControllerStatus.class,
                    known.uuid(),
                    "a connection",
                    report -> report.status() == ExternalControllerStatus.Status.CONNECTED);
            assertThat(peer.connections()).isOne();
        }
    }

    private static void alone(SuiteService service, Consumer<ManagedModel> test) {
        try (Sandbox sandbox = start(service);
                var platform = new Platform(sandbox.kafkaBootstrap(), _ -> {})) {
            test.accept(new ManagedModel(platform, Suite.freshName()));
        }
    }
}
