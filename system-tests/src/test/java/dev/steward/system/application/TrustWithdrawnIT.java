package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.sandbox.StewardService.PROVISIONER;
import static dev.steward.system.support.SampleManifests.deployment;
import static dev.steward.system.support.SampleManifests.objects;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.Reason;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ServiceReplica;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Tests what happens when an operator stops trusting a model and stops allowing a kind, while applications use both.
 */
@Tag("slow")
class TrustWithdrawnIT {
    private static final String TRUSTED = SampleApplicationSpecs.with("\"trust\": true");
    private static final List<String> APPLICATIONS = List.of("running", "observed", "leaving", "tool");

    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    private final ModelDriver model = steward.newTrustedModel();

    @Test
    void allRightsGoInEveryStateAndARemovalStillFindsTheKindThatIsNoLongerAllowed() {
        model.create(null);
        model.deploy("running", 1, TRUSTED);
        model.deploy("observed", 1, TRUSTED);
        model.deploy(
                "leaving", 1, SampleApplicationSpecs.with("\"trust\": true, \"unitTeardown\": {\"timeout\": \"1h\"}"));
        model.deploy(
                "tool",
                null,
                objects(
                        BlockedApplicationIT.ACCOUNT,
                        BlockedApplicationIT.ROLE,
                        BlockedApplicationIT.BINDING,
                        deployment("tool", "a:1", "", "")));
        APPLICATIONS.forEach(name -> model.await(name, ACTIVE));
        model.deploy("observed", null, "{\"statusOnly\": true, \"trust\": true}");
        model.remove("leaving", ApplicationStorage.KEEP);
        model.await("observed", ACTIVE);
        model.awaitReason("leaving", Reason.UNITS_DYING);
        assertThat(APPLICATIONS).allMatch(this::readsSecrets);
        List<String> pods = SharedSandbox.view(model).uids(Pod.class);

        Sandbox sandbox = SharedSandbox.sandbox();
        sandbox.stop(PROVISIONER, false);
        try (var strict = ServiceReplica.start(
                PROVISIONER,
                sandbox.kafkaBootstrap(),
                sandbox.databaseUrl(),
                "-Dkubeconfig=" + sandbox.cluster().kubeconfig(),
                "-Dsteward.provisioner.allowed-kinds=ServiceAccount")) {
            strict.awaitReady();

            await().untilAsserted(() -> assertThat(APPLICATIONS).noneMatch(this::readsSecrets));
            APPLICATIONS.forEach(name -> model.awaitApplication(name, "no trust", report -> !report.trusted()));
            new StableStatusWaiter(steward, model).awaitReason("running", Reason.TRUST_NOT_ALLOWED);
            assertThat(SharedSandbox.view(model).uids(Pod.class)).isEqualTo(pods);

            model.remove("tool", ApplicationStorage.KEEP);
            model.await("tool", REMOVED);
            assertThat(SharedSandbox.view(model).names(Deployment.class)).isEmpty();
        } finally {
            sandbox.restart(PROVISIONER, false);
        }
        assertThat(model.await("running", ACTIVE).trusted()).isTrue();
    }

    private boolean readsSecrets(String application) {
        return ThirdPartyClusterActions.isAllowed(SharedSandbox.kubernetes(), model, application, "get secrets");
    }
}
