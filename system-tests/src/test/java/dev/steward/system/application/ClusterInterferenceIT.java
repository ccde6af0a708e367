package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.REMOVED;
import static dev.steward.events.report.ApplicationStatus.Status.TERMINATING;
import static dev.steward.system.support.SampleManifests.deployment;
import static dev.steward.system.support.SampleManifests.object;
import static dev.steward.system.support.SampleManifests.objects;
import static dev.steward.system.support.SampleManifests.service;
import static dev.steward.system.support.SampleManifests.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.codec.Json;
import dev.steward.events.input.ApplicationDesired;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.Specification;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.events.value.ModelStorage;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.ModelKubernetesObjectFactory;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** Tests hand edits, quotas, admission policies and refusals, both for the short form and for objects. */
class ClusterInterferenceIT extends ApplicationITBase {
    private static final String WEB = SampleApplicationSpecs.container("\"image\": \"example:1\", \"ports\": [80]");

    private final StableStatusWaiter stable = new StableStatusWaiter(steward, model);

    @BeforeEach
    void awaitModel() {
        model.await(ModelStatus.Status.AVAILABLE);
    }

    @RunsConcurrently
    void aLateEventForADestroyedModelLeavesItsNamesakeAlone() {
        deployAtVersionOne(model);
        model.destroy(ModelStorage.DESTROY);
        model.await(ModelStatus.Status.REMOVED);
        var namesake = new ModelDriver(steward.platform(), model.name().value());
        namesake.create(null);
        deployAtVersionOne(namesake);
        List<String> pods = view.uids(Pod.class);

        model.scale("db", 3);

        assertThat(stable.awaitStatus("db", REMOVED).units()).isEmpty();
        assertThat(model.await(ModelStatus.Status.REMOVED).leftovers()).isEmpty();
        assertThat(namesake.await("db", ACTIVE).scale()).isOne();
        assertThat(view.uids(Pod.class)).isEqualTo(pods);
    }

    @RunsConcurrently
    void objectsThatOvertakeARemovalAreDeployedOnceItHasFinished() {
        String web = objects(deployment("web", "example:1", "", ""));
        model.deploy("web", 1, web);
        model.await("web", ACTIVE);
        Pod held = view.all(Pod.class).getFirst();
        ModelKubernetesObjectFactory.setFinalizers(held, ModelKubernetesObjectFactory.FINALIZER);
        model.remove("web", ApplicationStorage.KEEP);
        model.await("web", TERMINATING);

        model.deploy("web", 1, web);
        model.await("web", TERMINATING);
        ModelKubernetesObjectFactory.setFinalizers(held);

        assertThat(model.await("web", ACTIVE).readyUnits()).isOne();
    }

    @RunsConcurrently
    void aChangeWithARefusedPodLeavesTheServiceUnchangedAndScalingStillWorks() {
        model.deploy("db", 1, WEB);
        model.await("db", ACTIVE);

        model.deploy(
                "db",
                null,
                WEB.replace(
                        "[80]",
                        "[8080], \"resources\": {\"requests\": {\"memory\": \"2Gi\"}, \"limits\": {\"memory\": \"1Gi\"}}"));
        model.awaitReason("db", Reason.CLUSTER_REFUSED);
        model.scale("db", 3);

        stable.awaitReport(
                "db",
                "3 units, refused",
                report -> report.readyUnits() == 3 && Reason.CLUSTER_REFUSED.matches(report.reason()));
        assertThat(ports("db")).containsExactly("80/TCP");
    }

    @RunsConcurrently
    void aQuotaThatRefusesAPodIsReportedForAsLongAsItDoes() {
        Map<String, String> applications = Map.of(
                "units", SampleApplicationSpecs.PLAIN,
                "set", objects(statefulSet("pg", "example:1", 1, "1Gi")),
                "deployment", objects(deployment("web", "example:1", "", "")));
        applications.forEach((name, specification) -> model.deploy(name, 1, specification));
        applications.keySet().forEach(name -> model.await(name, ACTIVE));
        ThirdPartyClusterActions.create(model, object("v1", "ResourceQuota", "few", "spec: {hard: {pods: 3}}"));
        await().until(() ->
                !view.one(ResourceQuota.class, "few").getStatus().getUsed().isEmpty());

        applications.keySet().forEach(name -> model.scale(name, 2));

        applications
                .keySet()
                .forEach(name -> assertThat(
                                stable.awaitReason(name, Reason.PODS_REFUSED).message())
                        .contains("exceeded quota: few"));
        applications.keySet().forEach(name -> model.scale(name, 1));
        applications.keySet().forEach(name -> model.await(name, ACTIVE));
    }

    @RunsConcurrently
    void aPortOrAProbeThatSomeoneSwapsForAnotherIsPutBackAndUpgradesGoOn() {
        String probe = "\"readinessProbe\": {\"httpGet\": {\"port\": 80}}, ";
        Map<String, String> applications = Map.of(
                "db", WEB.replace("\"image\"", probe + "\"image\""),
                "web",
                        objects(
                                deployment("web", "example:1", "", "").replace("image:", probe + "image:"),
                                service("web", "ports: [{name: http, port: 80}]")));
        applications.forEach((name, specification) -> model.deploy(name, 1, specification));
        applications.keySet().forEach(name -> model.await(name, ACTIVE));

        applications.keySet().forEach(name -> replace(view.one(Service.class, name), "/spec/ports/0/port", "8080"));
        List.of(view.one(StatefulSet.class, "db"), view.one(Deployment.class, "web"))
                .forEach(workload -> replace(
                        workload,
                        "/spec/template/spec/containers/0/readinessProbe",
                        "{\"tcpSocket\": {\"port\": 80}}"));

        await().untilAsserted(() -> {
            assertThat(applications.keySet())
                    .allSatisfy(name -> assertThat(ports(name)).containsExactly("80/TCP"));
            assertThat(List.of(
                            view.one(StatefulSet.class, "db").getSpec().getTemplate(),
                            view.one(Deployment.class, "web").getSpec().getTemplate()))
                    .map(pod -> pod.getSpec().getContainers().getFirst().getReadinessProbe())
                    .allMatch(found -> found.getHttpGet() != null && found.getTcpSocket() == null);
        });
        applications.forEach(
                (name, specification) -> model.deploy(name, 2, specification.replace("example:1", "example:2")));
        applications
                .keySet()
                .forEach(name ->
                        assertThat(model.await(name, ACTIVE).readyUnits()).isEqualTo(2));
        assertThat(containers()).map(Container::getImage).containsOnly("example:2");
    }

    @RunsConcurrently
    void aPortWithTwoProtocolsIsOnThePodAndOnTheServiceTwice() {
        model.deploy("dns", 1, """
                {"containers": [{"name": "main", "image": "example:1", "ports": [53]}],
                 "podTemplate": {"spec": {"containers": [{"name": "main",
                   "ports": [{"containerPort": 53, "protocol": "TCP"}, {"containerPort": 53, "protocol": "UDP"}]}]}}}
                """);

        model.await("dns", ACTIVE);
        assertThat(ports("dns")).containsExactly("53/TCP", "53/UDP");
        assertThat(containers().getFirst().getPorts())
                .map(port -> port.getContainerPort() + "/" + port.getProtocol())
                .containsExactly("53/TCP", "53/UDP");
    }

    @RunsConcurrently
    void aPolicyThatFillsInTheClassOfClaimTemplatesHoldsNothingBack() {
        Map<String, String> applications = Map.of(
                "units", SampleApplicationSpecs.WITH_STORAGE, "set", objects(statefulSet("pg", "example:1", 1, "1Gi")));
        try (var _ = MutatingAdmissionPolicyFixture.ofStatefulSets(
                model, "/spec/volumeClaimTemplates/0/spec/storageClassName", "standard")) {
            for (String image : List.of("example:1", "example:2")) {
                applications.forEach(
                        (name, specification) -> model.deploy(name, 1, specification.replace("example:1", image)));
                applications.keySet().forEach(name -> model.await(name, ACTIVE));
            }

            assertThat(containers()).map(Container::getImage).containsExactly("example:2", "example:2");
            assertThat(view.all(StatefulSet.class))
                    .map(set -> set.getSpec()
                            .getVolumeClaimTemplates()
                            .getFirst()
                            .getSpec()
                            .getStorageClassName())
                    .containsExactly("standard", "standard");
        }
    }

    @RunsConcurrently
    void aFieldThatAnAdmissionPolicyMutatesIsAcceptedAndNotRewritten() {
        try (var _ = MutatingAdmissionPolicyFixture.ofStatefulSets(
                model, "/spec/template/spec/containers/0/image", "mirror.test/a:1")) {
            model.deploy("db", 1, SampleApplicationSpecs.WITH_STORAGE);
            model.await("db", ACTIVE);
            model.scale("db", 2);
            model.await("db", ACTIVE);
            String written = view.one(StatefulSet.class, "db").getMetadata().getResourceVersion();

            stable.awaitReport(
                    "db",
                    "active without a warning",
                    report -> report.status() == ACTIVE && report.warnings().isEmpty());
            assertThat(view.one(StatefulSet.class, "db").getMetadata().getResourceVersion())
                    .isEqualTo(written);
            assertThat(containers()).map(Container::getImage).containsOnly("mirror.test/a:1");
        }
    }

    private void deployAtVersionOne(ModelDriver target) {
        Specification specification = Json.read(SampleApplicationSpecs.PLAIN, Specification.class);
        steward.platform()
                .send(_ -> new ApplicationDesired(target.uuid(), new ApplicationName("db"), 1, 1, specification));
        target.await("db", ACTIVE);
    }

    private List<String> ports(String service) {
        List<ServicePort> ports = view.one(Service.class, service).getSpec().getPorts();
        return ports.stream()
                .map(port -> port.getPort() + "/" + port.getProtocol())
                .toList();
    }

    private List<Container> containers() {
        return view.all(Pod.class).stream()
                .filter(pod -> !pod.isMarkedForDeletion())
                .flatMap(pod -> pod.getSpec().getContainers().stream())
                .toList();
    }

    private static void replace(HasMetadata object, String path, String json) {
        SharedSandbox.kubernetes()
                .resource(object)
                .patch(
                        PatchContext.of(PatchType.JSON),
                        "[{\"op\": \"replace\", \"path\": \"%s\", \"value\": %s}]".formatted(path, json));
    }
}
