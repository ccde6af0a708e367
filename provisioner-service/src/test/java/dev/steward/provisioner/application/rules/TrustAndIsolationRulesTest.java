package dev.steward.provisioner.application.rules;

import static dev.steward.provisioner.application.rules.ApplicationFixture.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ModelName;
import dev.steward.provisioner.model.rules.DesiredModel;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrustAndIsolationRulesTest {
    private static final ApplicationPlan REVOKE = write(new ApplicationWriteAction.Delete(ApplicationFixture.TRUST));

    private final ApplicationFixture app = new ApplicationFixture(1);

    @Test
    void rightsComeBeforeThePodsThatNeedThem() {
        app.want("\"trust\": true")
                .send(SampleApplicationEvents.scaled(3, 2))
                .outdated(ApplicationFixture.STATEFUL_SET);
        assertThat(app.next()).isEqualTo(write(new ApplicationWriteAction.Put(ApplicationFixture.TRUST)));

        app.live.put(ApplicationFixture.TRUST, trusted().live.get(ApplicationFixture.TRUST));
        assertThat(app.next())
                .isEqualTo(new ApplicationPlan.Write(
                        List.of(new ApplicationWriteAction.Put(ApplicationFixture.STATEFUL_SET)), true));
    }

    @Test
    void trustIsRevokedOnceAnyOfItsConditionsFails() {
        assertThat(trusted().report().trusted()).isTrue();
        ApplicationFixture disallowed = trusted();
        disallowed.policy = ApplicationFixture.policy(List.of(), List.of());
        ApplicationFixture withoutNamespace = trusted();
        withoutNamespace.namespace = ObjectSyncState.MISSING;
        assertThat(List.of(
                        disallowed,
                        withoutNamespace,
                        trusted().want("\"charmFormat\": 1"),
                        trusted().foreign(ApplicationFixture.ACCOUNT)))
                .map(ApplicationFixture::next)
                .containsOnly(REVOKE);
    }

    @Test
    void someoneElsesAccountIsGrantedNothing() {
        app.want("\"trust\": true").foreign(ApplicationFixture.ACCOUNT).deleted(ApplicationFixture.ROLE_BINDING);
        assertThat(app.report().reason()).isEqualTo("NameTaken");
    }

    @ParameterizedTest
    @CsvSource({
        "shop, true",
        "*, true",
        "sh*, true",
        "3F0C1E52-7a41-4d0b-9c55-1b2a6d8e9f10, true",
        "sho, false",
        "s.op, false",
        "'', false"
    })
    void theSettingGivesModelsByNamePatternOrUuid(String entry, boolean allowed) {
        assertThat(ApplicationFixture.policy(List.of(entry), List.of()).allowsTrust(SampleApplicationEvents.ALIVE))
                .isEqualTo(allowed);
    }

    @Test
    void aModelCannotBeNamedAfterATrustedModelsUuid() {
        String uuid = "00000000-7a41-4d0b-9c55-1b2a6d8e9f10";
        DesiredModel impostor = DesiredModel.UNKNOWN.with(
                new ModelCreated(SampleApplicationEvents.MODEL, 1, new ModelName(uuid), false, null, null), true);
        assertThat(ApplicationFixture.policy(List.of(uuid), List.of()).allowsTrust(impostor))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'containers': [{'env': [{'valueFrom': {'secretKeyRef': {'name': '%s', 'key': 'k'}}}]}]",
                "'initContainers': [{'envFrom': [{'secretRef': {'name': '%s', 'optional': true}}]}]",
                "'volumes': [{'secret': {'secretName': '%s'}}]",
                "'volumes': {'secret': [{'name': 'decoy', 'secretName': '%s'}]}",
                "'volumes': [{'projected': {'sources': [{'secret': {'name': '%s'}}]}}]",
                "'imagePullSecrets': [{'name': '%s'}]"
            })
    void noPartOfThePodReachesAnotherApplicationsPassword(String spec) {
        assertThat(overlay("{'spec': {" + spec.formatted("db-application-config") + "}}")
                        .reason())
                .isNull();
        assertThat(overlay("{'spec': {" + spec.formatted("web-application-config") + "}}")
                        .reason())
                .isEqualTo("SecretForbidden");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'tolerations': []}                                            | tolerations
            {'metadata': {'ownerReferences': []}}                          | metadata.ownerReferences
            {'metadata': {'labels': {'app.kubernetes.io/name': 'web'}}}    | app.kubernetes.io/name
            {'metadata': {'labels': {'steward/model-uuid': 'x'}}}          | steward/model-uuid
            {'spec': {'serviceAccountName': 'web'}}                        | serviceAccountName
            {'spec': {'serviceAccount': 'web'}}                            | serviceAccount
            {'spec': {'volumes': [{'persistentVolumeClaim': {}}]}}         | persistentVolumeClaim
            {'spec': {'volumes': [{'ephemeral': {'volumeClaimTemplate': {'spec': {'dataSource': {}}}}}]}} | dataSource
            {'spec': {'volumes': [{'ephemeral': {'volumeClaimTemplate': {'spec': {'volumeName': 'v'}}}}]}} | volumeName
            """)
    void someFieldsAreForbiddenInEveryModel(String json, String field) {
        app.policy = ApplicationFixture.policy(List.of("*"), List.of("*"));
        assertThat(overlay(json).reason()).isEqualTo("PodTemplateForbidden");
        assertThat(app.condition().message()).contains(field);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'hostPID': true",
                "'volumes': [{'hostPath': {}}]",
                "'volumes': [{'nfs': {}}]",
                "'volumes': [{'csi': {}}]",
                "'initContainers': [{'securityContext': {'privileged': 'True'}}]"
            })
    void privilegesNeedTheOperatorsPermission(String spec) {
        assertThat(overlay("{'spec': {" + spec + "}}").message()).endsWith("steward.provisioner.privileged-models");
        app.policy = ApplicationFixture.policy(List.of(), List.of("shop"));
        assertThat(app.report().reason()).isNull();
    }

    private ApplicationStatus overlay(String json) {
        return app.want("\"podTemplate\": " + json.replace('\'', '"')).applied().report();
    }

    private static ApplicationFixture trusted() {
        return new ApplicationFixture(1, "\"trust\": true");
    }
}
