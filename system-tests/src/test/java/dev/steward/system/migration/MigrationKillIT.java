package dev.steward.system.migration;

import static dev.steward.events.report.MigrationStatus.Outcome.SUCCEEDED;
import static dev.steward.sandbox.StewardService.MIGRATION_MINION;
import static dev.steward.sandbox.StewardService.PROVISIONER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.juju.StandInController;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.SqlStatements;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.Secret;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Pauses one model at each point of the phase SUCCESS, and kills the services that take part in it. */
@Tag("slow")
class MigrationKillIT {
    private static final List<String> APPLICATIONS = List.of("db", "web");
    private static final String HOLD = "example.com/hold";

    /** Refuses to change the data of a Secret that is annotated as held. */
    private static final String POLICY = """
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingAdmissionPolicy
            metadata: {name: held-secrets}
            spec:
              matchConstraints:
                resourceRules: [{apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [secrets]}]
              validations:
              - expression: "!oldObject.metadata.?annotations['example.com/hold'].hasValue() || object.data == oldObject.data"
            ---
            apiVersion: admissionregistration.k8s.io/v1
            kind: ValidatingAdmissionPolicyBinding
            metadata: {name: held-secrets}
            spec: {policyName: held-secrets, validationActions: [Deny]}
            """;

    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    @AutoClose
    private final StandInController home = StandInController.start();

    @AutoClose
    private final StandInController target = StandInController.start();

    private final Sandbox sandbox = SharedSandbox.sandbox();
    private final List<ModelDriver> models = new ArrayList<>();

    @Test
    void aKillAtEachPointOfSuccessEndsWithEveryAgentOnTheTarget() throws SQLException {
        var policy = SharedSandbox.kubernetes().resourceList(POLICY);
        policy.create();
        ModelDriver eventUnread = newValidatedModel();
        ModelDriver successNeverSent = newValidatedModel();
        ModelDriver moveUnsent = newValidatedModel();
        ModelDriver noSecretWritten = holdSecrets(newValidatedModel(), APPLICATIONS);
        ModelDriver oneSecretWritten = holdSecrets(newValidatedModel(), List.of("web"));
        ModelDriver secretsUnchecked = holdSecrets(newValidatedModel(), APPLICATIONS);
        ModelDriver answersUnsent = holdSecrets(newValidatedModel(), APPLICATIONS);
        try {
            for (ModelDriver model : List.of(noSecretWritten, oneSecretWritten, secretsUnchecked, answersUnsent)) {
                model.enterPhase("1", Phase.SUCCESS, target.details());
                model.await("web", ApplicationStatus.Status.ERROR);
            }
            oneSecretWritten.awaitMigration(
                    "web alone", status -> status.waitingFor().equals(List.of("provisioner", "application-web")));
            assertThat(successes(noSecretWritten)).isEmpty();

            SqlStatements.run(
                    sandbox.databaseUrl(),
                    "UPDATE migration_minion.leader SET holder = gen_random_uuid(), lease_until = now() + interval '1 hour'");
            release(answersUnsent);
            awaitInOutbox(answersUnsent.name() + ":1/SUCCESS/application-web");
            moveUnsent.enterPhase("1", Phase.SUCCESS, target.details());
            awaitInOutbox(moveUnsent.uuid().value());

            sandbox.stop(MIGRATION_MINION, true);
            release(secretsUnchecked);
            await().until(() -> isOnTarget(secretsUnchecked));
            eventUnread.enterPhase("1", Phase.SUCCESS, target.details());
            successNeverSent.enterPhase("1", Phase.DONE, target.details());
            sandbox.stop(PROVISIONER, true);
            assertThat(models).filteredOn(this::isOnTarget).containsExactly(secretsUnchecked, answersUnsent);
        } finally {
            policy.delete();
            SqlStatements.run(sandbox.databaseUrl(), "UPDATE migration_minion.leader SET holder = NULL");
            Stream.of(PROVISIONER, MIGRATION_MINION).parallel().forEach(service -> sandbox.restart(service, true));
        }

        for (ModelDriver model : models) {
            model.await(SUCCEEDED);
            assertThat(isOnTarget(model)).isTrue();
            await().untilAsserted(() -> assertThat(successes(model))
                    .map(report -> report.agent().value(), MigrationReported::success)
                    .containsExactlyInAnyOrder(tuple("application-db", true), tuple("application-web", true)));
        }
    }

    private ModelDriver newValidatedModel() {
        ModelDriver model = steward.newModel();
        models.add(model);
        model.create(home.details());
        target.addModel(model.uuid(), model.name());
        APPLICATIONS.forEach(name -> model.deploy(name, 0, SampleApplicationSpecs.PLAIN));
        for (String name : APPLICATIONS) {
            target.addAgent(
                    model.uuid(),
                    new AgentTag("application-" + name),
                    model.await(name, ApplicationStatus.Status.ACTIVE).passwordHash());
        }
        model.enterPhase("1", Phase.VALIDATION, target.details());
        model.await(SUCCEEDED);
        return model;
    }

    private static ModelDriver holdSecrets(ModelDriver model, List<String> applications) {
        for (String application : applications) {
            annotate(model, application, "\"yes\"");
            Secret changed =
                    secret(model, application).edit().addToData("probe", "").build();
            await().untilAsserted(() -> assertThatThrownBy(() -> SharedSandbox.kubernetes()
                            .resource(changed)
                            .dryRun()
                            .update())
                    .hasMessageContaining("held-secrets"));
        }
        return model;
    }

    private static void release(ModelDriver model) {
        APPLICATIONS.forEach(application -> annotate(model, application, "null"));
    }

    private static void annotate(ModelDriver model, String application, String json) {
        ThirdPartyClusterActions.patch(
                secret(model, application), "{\"metadata\": {\"annotations\": {\"" + HOLD + "\": " + json + "}}}");
    }

    private static Secret secret(ModelDriver model, String application) {
        return SharedSandbox.view(model).one(Secret.class, application + "-application-config");
    }

    private boolean isOnTarget(ModelDriver model) {
        return APPLICATIONS.stream()
                .allMatch(application -> SharedSandbox.view(model).pointsAt(application, target.details()));
    }

    /** Returns the agents' answers to SUCCESS, without the duplicates that a resend causes. */
    private List<MigrationReported> successes(ModelDriver model) {
        return steward.reportsAbout(model.name() + ":1/SUCCESS").stream()
                .distinct()
                .map(MigrationReported.class::cast)
                .toList();
    }

    private void awaitInOutbox(String key) {
        await().until(() -> !SqlStatements.run(
                        sandbox.databaseUrl(), "SELECT 1 FROM migration_minion.outbox WHERE stream = '" + key + "'")
                .isEmpty());
    }
}
