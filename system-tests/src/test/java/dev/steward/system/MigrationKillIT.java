package dev.steward.system;

import static dev.steward.events.report.MigrationStatus.Outcome.SUCCEEDED;
import static dev.steward.sandbox.SuiteService.MIGRATION_MINION;
import static dev.steward.sandbox.SuiteService.PROVISIONER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.value.AgentTag;
import dev.steward.events.value.Phase;
import dev.steward.sandbox.Sandbox;
import dev.steward.sandbox.demo.ManagedModel;
import dev.steward.sandbox.juju.StandInController;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.sql.DriverManager;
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
    final Suite suite = new Suite();

    @AutoClose
    private final StandInController home = StandInController.start();

    @AutoClose
    private final StandInController target = StandInController.start();

    private final Sandbox sandbox = Suite.sandbox();
    private final List<ManagedModel> models = new ArrayList<>();

    @Test
    void aKillAtEachPointOfSuccessEndsWithEveryAgentOnTheTarget() throws SQLException {
        var policy = Suite.kubernetes().resourceList(POLICY);
        policy.create();
        ManagedModel eventUnread = validated();
        ManagedModel successNeverSent = validated();
        ManagedModel moveUnsent = validated();
        ManagedModel noSecretWritten = held(validated(), APPLICATIONS);
        ManagedModel oneSecretWritten = held(validated(), List.of("web"));
        ManagedModel secretsUnchecked = held(validated(), APPLICATIONS);
        ManagedModel answersUnsent = held(validated(), APPLICATIONS);
        try {
            for (ManagedModel model : List.of(noSecretWritten, oneSecretWritten, secretsUnchecked, answersUnsent)) {
                model.enter("1", Phase.SUCCESS, target.details());
                model.await("web", ApplicationStatus.Status.ERROR);
            }
            oneSecretWritten.awaitMigration(
                    "web alone", status -> status.waitingFor().equals(List.of("provisioner", "application-web")));
            assertThat(successes(noSecretWritten)).isEmpty();

            SqlStatements.run(sandbox.databaseUrl(), "UPDATE migration_minion.leader SET holder = gen_random_uuid(), lease_until = now() + interval '1 hour'");
            release(answersUnsent);
            awaitInOutbox(answersUnsent.name() + ":1/SUCCESS/application-web");
            moveUnsent.enter("1", Phase.SUCCESS, target.details());
            awaitInOutbox(moveUnsent.uuid().value());

            sandbox.stop(MIGRATION_MINION, true);
            release(secretsUnchecked);
            await().until(() -> isOnTarget(secretsUnchecked));
            eventUnread.enter("1", Phase.SUCCESS, target.details());
            successNeverSent.enter("1", Phase.DONE, target.details());
            sandbox.stop(PROVISIONER, true);
            assertThat(models).filteredOn(this::isOnTarget).containsExactly(secretsUnchecked, answersUnsent);
        } finally {
            policy.delete();
            SqlStatements.run(sandbox.databaseUrl(), "UPDATE migration_minion.leader SET holder = NULL");
            Stream.of(PROVISIONER, MIGRATION_MINION).parallel().forEach(service -> sandbox.restart(service, true));
        }

        for (ManagedModel model : models) {
            model.await(SUCCEEDED);
            assertThat(isOnTarget(model)).isTrue();
            await().untilAsserted(() -> assertThat(successes(model))
                    .map(report -> report.agent().value(), MigrationReported::success)
                    .containsExactlyInAnyOrder(tuple("application-db", true), tuple("application-web", true)));
        }
    }

    private ManagedModel validated() {
        ManagedModel model = suite.newModel();
        models.add(model);
        model.create(home.details());
        target.addModel(model.uuid(), model.name());
        APPLICATIONS.forEach(name -> model.deploy(name, 0, Specifications.PLAIN));
        for (String name : APPLICATIONS) {
            target.addAgent(
                    model.uuid(),
                    new AgentTag("application-" + name),
                    model.await(name, ApplicationStatus.Status.ACTIVE).passwordHash());
        }
        model.enter("1", Phase.VALIDATION, target.details());
        model.await(SUCCEEDED);
        return model;
    }

    private static ManagedModel held(ManagedModel model, List<String> applications) {
        for (String application : applications) {
            annotate(model, application, "\"yes\"");
            Secret changed =
                    secret(model, application).edit().addToData("probe", "").build();
            await().untilAsserted(() -> assertThatThrownBy(
                            () -> Suite.kubernetes().resource(changed).dryRun().update())
                    .hasMessageContaining("held-secrets"));
        }
        return model;
    }

    private static void release(ManagedModel model) {
        APPLICATIONS.forEach(application -> annotate(model, application, "null"));
    }

    private static void annotate(ManagedModel model, String application, String json) {
        Others.patch(secret(model, application),
                        "{\"metadata\": {\"annotations\": {\"" + HOLD + "\": " + json + "}}}");
    }

    private static Secret secret(ManagedModel model, String application) {
        return Suite.view(model).one(Secret.class, application + "-application-config");
    }

    private boolean isOnTarget(ManagedModel model) {
        return APPLICATIONS.stream().allMatch(application -> Suite.view(model).pointsAt(application, target.details()));
    }

    /** Returns the agents' answers to SUCCESS, without the duplicates that a resend causes. */
    private List<MigrationReported> successes(ManagedModel model) {
        return suite.reportsAbout(model.name() + ":1/SUCCESS").stream()
                .distinct()
                .map(MigrationReported.class::cast)
                .toList();
    }

    private void awaitInOutbox(String key) {
        await().until(() -> !SqlStatements.run(sandbox.databaseUrl(), "SELECT 1 FROM migration_minion.outbox WHERE stream = '" + key + "'").isEmpty());
    }
}
