package dev.steward.system.installation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ExternalControllerStatus;
import dev.steward.events.report.MigrationStatus;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.value.Controller;
import dev.steward.events.value.Phase;
import dev.steward.kubernetes.StewardLabels;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.StewardService;
import dev.steward.sandbox.demo.EventAndReportClient;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;

/** Runs each service as the only one that is deployed, on its own Kafka and PostgreSQL. */
@Tag("slow")
class SingleServiceIT {
    private static Sandbox start(StewardService service) {
        return Sandbox.start(SharedSandbox.options(service.toString())
                .withServices(Set.of(service))
                .withKubeconfig(SharedSandbox.sandbox().cluster().kubeconfig()));
    }

    @RunsConcurrently
    void theProvisionerDeploysRestoresAndTakesARetiredModelDownAtItsTime() {
        withOnly(StewardService.PROVISIONER, model -> {
            model.create(null);
            model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
            model.await("db", ApplicationStatus.Status.ACTIVE);

            model.retire(Instant.now().plus(Duration.ofDays(30)), null);
            model.await("db", ApplicationStatus.Status.SUSPENDED);
            model.restore();
            model.await("db", ApplicationStatus.Status.ACTIVE);

            model.retire(Instant.now().plusSeconds(2), null);

            model.await("db", ApplicationStatus.Status.REMOVED);
            assertThat(SharedSandbox.view(model).names(Pod.class)).isEmpty();
        });
    }

    @RunsConcurrently
    void theUndertakerDestroysANamespaceThatBearsTheModelsLabels() {
        withOnly(StewardService.UNDERTAKER, model -> {
            model.create(null);
            assertThat(model.await(ModelStatus.Status.WAITING).message()).contains("no provisioner");
            SharedSandbox.kubernetes()
                    .resource(new NamespaceBuilder()
                            .withNewMetadata()
                            .withName(model.name().value())
                            .withLabels(StewardLabels.of(model.uuid()))
                            .endMetadata()
                            .build())
                    .create();
            model.await(ModelStatus.Status.AVAILABLE);

            model.destroy(null);

            model.await(ModelStatus.Status.REMOVED);
            assertThat(SharedSandbox.view(model).namespace()).isEmpty();
        });
    }

    @RunsConcurrently
    void theMinionLocksWithNobodyToWaitFor() {
        withOnly(StewardService.MIGRATION_MINION, model -> {
            try (var target = StandInController.start()) {
                model.create(null);
                model.enterPhase("1", Phase.QUIESCE, target.details());

                assertThat(model.await(MigrationStatus.Outcome.SUCCEEDED).locked())
                        .isTrue();
            }
        });
    }

    @RunsConcurrently
    void theUpdaterConnects() {
        try (Sandbox sandbox = start(StewardService.CONTROLLER_UPDATER);
                var platform = new EventAndReportClient(sandbox.kafkaBootstrap(), _ -> {});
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

    private static void withOnly(StewardService service, Consumer<ModelDriver> test) {
        try (Sandbox sandbox = start(service);
                var platform = new EventAndReportClient(sandbox.kafkaBootstrap(), _ -> {})) {
            test.accept(new ModelDriver(platform, SharedSandbox.freshName()));
        }
    }
}
