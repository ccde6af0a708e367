package dev.steward.provisioner.application.rules;

import static dev.steward.provisioner.application.rules.TestManifests.object;
import static dev.steward.provisioner.application.rules.TestManifests.template;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.ObjectStatus;
import dev.steward.events.report.Reason;
import dev.steward.kubernetes.ResourceType;
import dev.steward.provisioner.kinds.Condition;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestIsolationRulesTest {
    private static final String ROLE = object("rbac.authorization.k8s.io/v1", "Role", "reader", "'rules': []");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'serviceAccountName': 'web',                                                   | ObjectForbidden     | ServiceAccount web
            'serviceAccount': 'web',                                                       | ObjectForbidden     | ServiceAccount web
            'volumes': [{'persistentVolumeClaim': {'claimName': 'data-web-0'}}],           | ObjectForbidden     | data-web-0
            'volumes': [{'ephemeral': {'volumeClaimTemplate': {'spec': {'dataSource': {}}}}}], | ObjectForbidden | dataSource
            'volumes': [{'secret': {'secretName': 'web-application-config'}}],             | SecretForbidden     | web-application-config
            'volumes': [{'hostPath': {}}],                                                 | PrivilegeNotAllowed | hostPath
            'hostNetwork': true,                                                           | PrivilegeNotAllowed | hostNetwork
            'initContainers': [{'securityContext': {'privileged': true}}],                 | PrivilegeNotAllowed | privileged
            """)
    void noKindOfPodReachesWhatAUnitCannot(String podFields, String reason, String named) {
        String pod = template("a:1", podFields);
        for (String object : List.of(
                object("apps/v1", "Deployment", "a", "'spec': {" + pod + "}"),
                object("apps/v1", "StatefulSet", "a", "'spec': {" + pod + "}"),
                object("batch/v1", "Job", "a", "'spec': {" + pod + "}"),
                object("batch/v1", "CronJob", "a", "'spec': {'jobTemplate': {'spec': {" + pod + "}}}"),
                object("example.com/v1", "Widget", "a", "'spec': {'groups': [{" + pod + "}]}"))) {
            ApplicationStatus report = firstReport(object);
            assertThat(report.reason()).isEqualTo(reason);
            assertThat(report.message()).contains(" a: ", named);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            v1             | ResourceQuota         | a          | 'spec': {}                           | KindNotAllowed  | allowed-kinds
            other.dev/v1   | Service               | a          | 'spec': {}                           | KindNotAllowed  | other.dev/v1
            rbac.authorization.k8s.io/v1 | ClusterRoleBinding | a | 'subjects': []                     | KindNotAllowed  | ClusterRoleBinding a
            v1             | Service               | a          | 'spec': {'externalIPs': ['192.0.2.1']} | ObjectForbidden | externalIPs
            v1             | PersistentVolumeClaim | a          | 'spec': {'volumeName': 'theirs'}     | ObjectForbidden | volumeName
            apps/v1        | StatefulSet           | a          | 'spec': {'volumeClaimTemplates': [{'spec': {'dataSource': {}}}]} | ObjectForbidden | dataSource
            apps/v1        | Deployment            | a          | 'spec': {'template': {'metadata': {'labels': {'steward/model-uuid': 'x'}}}} | ObjectForbidden | steward/model-uuid
            v1             | Secret                | a          | 'type': 'kubernetes.io/service-account-token' | ObjectForbidden | ServiceAccount
            v1             | Service               | kubernetes | 'spec': {}                           | NameReserved    | API server
            v1             | ServiceAccount        | default    | 'secrets': []                        | NameReserved    | every pod
            v1             | Secret                | web-application-config | 'type': 'Opaque'         | NameReserved    | password
            v1             | Secret                | db-application-config  | 'type': 'Opaque'         | NameReserved    | rename
            v1             | ConfigMap             | steward-jobs-web | 'data': {}                     | NameReserved    | Jobs
            """)
    void whatWouldHarmOthersIsBlockedByName(
            String apiVersion, String kind, String name, String fields, String reason, String named) {
        String manifest = object(apiVersion, kind, name, fields);
        ApplicationStatus report = firstReport(
                kind.equals("Secret")
                        ? manifest.replace(
                                "'name':", "'annotations': {'kubernetes.io/service-account.name': 'web'}, 'name':")
                        : manifest);

        assertThat(report.reason()).isEqualTo(reason);
        assertThat(report.message()).startsWith(kind + " " + name + ": ").contains(named);
        assertThat(report.objects()).map(ObjectStatus::status).containsExactly(Status.BLOCKED);
    }

    @Test
    void anotherNamespaceIsBlockedAndTheModelsOwnIsNot() {
        String stated = TestManifests.SETTINGS.replace("'name':", "'namespace': '%s', 'name':");

        assertThat(firstReport(stated.replace("%s", "blog")).message()).contains("namespace blog");
        assertThat(TestManifests.running(stated.replace("%s", "shop")).condition())
                .isEqualTo(Condition.ACTIVE);
    }

    @Test
    void anApplicationMayUseTheAccountsAndClaimsThatItStates() {
        String pod = template(
                "a:1",
                "'serviceAccountName': 'own', 'volumes': [{'persistentVolumeClaim': {'claimName': 'data-pg-0'}}],");

        assertThat(TestManifests.running(
                                object("v1", "ServiceAccount", "own", "'secrets': []"),
                                object(
                                        "apps/v1",
                                        "StatefulSet",
                                        "pg",
                                        "'spec': {'volumeClaimTemplates': [{'metadata': {'name': 'data'}}]}"),
                                object(
                                        "batch/v1",
                                        "CronJob",
                                        "backup",
                                        "'spec': {'jobTemplate': {'spec': {" + pod + "}}}"))
                        .condition())
                .isEqualTo(Condition.ACTIVE);
    }

    @Test
    void aRoleThatIsDroppedGoesAlthoughTheChangeIsHeldBack() {
        ApplicationFixture app = TestManifests.change(TestManifests.running(ROLE), TestManifests.SETTINGS);
        app.obstacles.add(Condition.error(Reason.CLUSTER_REFUSED, "It is invalid"));

        assertThat(app.actions()).containsExactly(new ApplicationWriteAction.Delete(ResourceType.ROLE.ref("reader")));
    }

    @Test
    void aRoleNeedsATrustedModelAndGoesWithTheTrust() {
        ApplicationFixture app = TestManifests.running(ROLE);
        assertThat(app.condition()).isEqualTo(Condition.ACTIVE);

        app.policy = ApplicationFixture.policy(List.of(), List.of());

        assertThat(app.actions()).containsExactly(new ApplicationWriteAction.Delete(ResourceType.ROLE.ref("reader")));
        assertThat(app.emptied().report().reason()).isEqualTo("TrustNotAllowed");
    }

    private static ApplicationStatus firstReport(String object) {
        return new ApplicationFixture(TestManifests.desired(1, object))
                .emptied()
                .at(ApplicationStage.ABSENT)
                .report();
    }
}
