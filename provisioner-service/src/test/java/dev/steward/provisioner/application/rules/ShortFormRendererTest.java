package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Unit;
import dev.steward.events.report.Warning;
import dev.steward.events.spec.JsonView;
import dev.steward.events.spec.Specification;
import dev.steward.kubernetes.ResourceNames;
import dev.steward.provisioner.kinds.Condition;
import dev.steward.provisioner.kinds.WorkloadKindHandler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortFormRendererTest {
    @Test
    void portsAreMappedNamedAndOfAnyProtocol() {
        ApplicationFixture app = deployed("""
                {'containers': [{'name': 'c', 'image': 'a:1', 'ports':
                   [8080, {'port': 80, 'targetPort': 8080, 'name': 'http', 'nodePort': 30080}, {'port': 53, 'protocol': 'udp'}]}],
                 'service': {'type': 'NodePort'}}""");

        assertThat(app.live.get(ApplicationFixture.SERVICE).at("spec", "ports").value())
                .isEqualTo(parse("""
                [{'name': 'tcp-8080', 'protocol': 'TCP', 'port': 8080},
                 {'name': 'http', 'protocol': 'TCP', 'port': 80, 'targetPort': 8080, 'nodePort': 30080},
                 {'name': 'udp-53', 'protocol': 'UDP', 'port': 53}]"""));
        assertThat(pod(app).each("containers", "ports").map(JsonView::value).toList())
                .isEqualTo(
                        parse(
                                "[{'containerPort': 8080, 'protocol': 'TCP', 'name': 'http'}, {'containerPort': 53, 'protocol': 'UDP'}]"));
    }

    @Test
    void podTemplateMergesPortsByNumberAndProtocolAndTheServiceHasThemAll() {
        ApplicationFixture app = deployed("""
                {'containers': [{'name': 'c', 'image': 'a:1', 'ports': [53]}], 'podTemplate': {'spec': {'containers':
                   [{'name': 'c', 'ports': [{'containerPort': 53, 'name': 'dns'}, {'containerPort': 53, 'protocol': 'UDP'}]}]}}}""");

        assertThat(pod(app).each("containers", "ports", "protocol"))
                .map(JsonView::value)
                .containsExactly("TCP", "UDP");
        assertThat(app.live.get(ApplicationFixture.SERVICE).at("spec").each("ports", "name"))
                .map(JsonView::value)
                .containsExactly("tcp-53", "udp-53");
    }

    @Test
    void eachVariableComesBeforeItsUse() {
        ApplicationFixture app = deployed("""
                {'containers': [{'name': 'c', 'image': 'a:1',
                   'env': {'URL': 'http://$(HOST)/$(POD)', 'PLAIN': '$$(LAST)', 'HOST': 'h', 'A': '$(B)', 'B': '$(A)', 'LAST': ''}}],
                 'podTemplate': {'spec': {'containers': [{'name': 'c',
                   'env': [{'name': 'POD', 'valueFrom': {'fieldRef': {'fieldPath': 'metadata.name'}}}]}]}}}""");

        assertThat(pod(app).each("containers", "env", "name"))
                .map(JsonView::value)
                .containsExactly("HOST", "POD", "URL", "PLAIN", "B", "A", "LAST");
    }

    @ParameterizedTest
    @CsvSource({"ClusterIP, 2", "LoadBalancer, 1"})
    void aSidecarsPortIsNotOpenedToTheOutside(String type, int ports) {
        ApplicationFixture app = deployed("""
                {'containers': [{'name': 'c', 'image': 'a:1', 'ports': [80]}], 'service': {'type': '%s'},
                 'podTemplate': {'spec': {'containers': [{'name': 'admin', 'ports': [{'containerPort': 9901}]}]}}}""".formatted(type));

        assertThat(app.live.get(ApplicationFixture.SERVICE).at("spec").each("ports"))
                .hasSize(ports);
    }

    @Test
    void podTemplateMergesItemsWithAKeyAndReplacesOtherLists() {
        ApplicationFixture app = deployed("""
                {'containers': [{'name': 'a', 'image': 'a:1', 'args': ['1'], 'env': {'A': '1'}}], 'podTemplate': {'spec': {'containers':
                   [{'name': 'b'}, {'name': 'a', 'args': ['2'], 'env': [{'name': 'B'}], 'envFrom': [{'prefix': 'more'}]}]}}}""");

        assertThat(pod(app).at("containers").value()).isEqualTo(parse("""
                [{'name': 'a', 'image': 'a:1', 'args': ['2'], 'env': [{'name': 'A', 'value': '1'}, {'name': 'B'}],
                  'envFrom': [{'secretRef': {'name': 'db-application-config'}}, {'prefix': 'more'}]},
                 {'name': 'b'}]"""));
    }

    @Test
    void podTemplateMountsAStorageByItsDeclaredName() {
        ApplicationFixture app = deployed("""
                {'containers': [{'name': 'c', 'image': 'a:1'}], 'storage': [{'name': 'data', 'size': '1Gi'}, {'name': 'tmp', 'size': '1Gi'}],
                 'podTemplate': {'spec': {'volumes': [{'name': 'tmp', 'emptyDir': {}}], 'initContainers':
                   [{'name': 'i', 'volumeMounts': [{'name': 'data', 'mountPath': '/d'}, {'name': 'tmp', 'mountPath': '/t'}]}]}}}""");

        assertThat(pod(app).each("initContainers", "volumeMounts", "name"))
                .map(JsonView::value)
                .containsExactly(ResourceNames.claimTemplate(SampleApplicationEvents.DB, "data"), "tmp");
    }

    @Test
    void anAutoscaledApplicationTakesItsScaleOnlyAsTheFirstValue() {
        ApplicationFixture app = new ApplicationFixture(2, "\"autoscaled\": true");
        assertThat(WorkloadKindHandler.replicas(app.live.get(ApplicationFixture.STATEFUL_SET)))
                .isEqualTo(2);

        ApplicationStatus report = app.replicas(3)
                .pod(2, true, Unit.Status.RUNNING)
                .send(SampleApplicationEvents.scaled(2, 9))
                .report();

        assertThat(report.status()).isEqualTo(Status.ACTIVE);
        assertThat(report.scale()).isEqualTo(3);
        assertThat(report.warnings()).map(Warning::reason).containsExactly("ScaleIgnored");
    }

    @Test
    void replicasThatNoEventStatedAreLeftToOthers() {
        ApplicationFixture app =
                deployed("{'containers': [{'name': 'c', 'image': 'a:1'}]}").replicas(0);

        assertThat(app.condition()).isEqualTo(Condition.ACTIVE);
        assertThat(app.send(SampleApplicationEvents.scaled(2, 1)).actions())
                .containsExactly(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 1));
    }

    private static ApplicationFixture deployed(String specification) {
        return new ApplicationFixture(new ApplicationDesired(
                SampleApplicationEvents.MODEL,
                SampleApplicationEvents.DB,
                1,
                null,
                Json.read(specification.replace('\'', '"'), Specification.class)));
    }

    private static JsonView pod(ApplicationFixture app) {
        return app.live.get(ApplicationFixture.STATEFUL_SET).at("spec", "template", "spec");
    }

    private static Object parse(String json) {
        return Json.read(json.replace('\'', '"'), Object.class);
    }
}
