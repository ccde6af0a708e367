package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.system.support.SampleManifests.deployment;
import static dev.steward.system.support.SampleManifests.object;
import static dev.steward.system.support.SampleManifests.objects;
import static dev.steward.system.support.SampleManifests.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ApplicationRemoved;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ApplicationStorage;
import dev.steward.system.support.RunsConcurrently;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.ServicePort;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicy;
import java.util.List;

/**
 * Tests changes after which a plain apply would leave an object different from a newly created one, mostly because
 * of the server's defaults. Few generated routes contain such a change.
 */
class ServerDefaultsIT extends ApplicationITBase {

    @RunsConcurrently
    void theDefaultPullPolicyFollowsTheImagesTag() {
        assertThat(List.of("a:1", "a:2", "a:latest", "a", "a:3"))
                .map(image -> {
                    deploy(deployment("web", image, "replicas: 0,", ""));
                    return view.one(Deployment.class, "web")
                            .getSpec()
                            .getTemplate()
                            .getSpec()
                            .getContainers()
                            .getFirst()
                            .getImagePullPolicy();
                })
                .containsExactly("IfNotPresent", "IfNotPresent", "Always", "Always", "IfNotPresent");
    }

    @RunsConcurrently
    void aNetworkPolicysDefaultTypesFollowItsEgressRules() {
        assertThat(List.of("", "ingress: [{}]", "egress: [{}]", "egress: [{}], ingress: [{}]", ""))
                .map(rules -> {
                    deploy(object(
                            "networking.k8s.io/v1", "NetworkPolicy", "web", "spec: {podSelector: {}, " + rules + "}"));
                    return view.one(NetworkPolicy.class, "web")
                            .getSpec()
                            .getPolicyTypes()
                            .contains("Egress");
                })
                .containsExactly(false, false, true, true, false);
    }

    @RunsConcurrently
    void portsThatSharedANodePortGetSeparateOnesOnceTheirProtocolIsTheSame() {
        deploy(service("web", "type: NodePort, ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP}]"));

        deploy(service("web", "type: NodePort, ports: [{name: a, port: 80}, {name: b, port: 81}]"));

        assertThat(view.one(Service.class, "web").getSpec().getPorts())
                .map(ServicePort::getNodePort)
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @RunsConcurrently
    void aLateRemovalStillLetsAnImmutableConfigMapBeReplaced() {
        deploy(object("v1", "ConfigMap", "settings", "immutable: true\ndata: {a: x, b: x}"));

        // The removal has the lower version and arrives last.
        long skipped = steward.platform()
                .send(version -> new ModelCreated(model.uuid(), version, model.name(), false, null, null));
        model.deploy("shop", null, objects(object("v1", "ConfigMap", "settings", "immutable: true\ndata: {a: x}")));
        steward.platform()
                .send(_ -> new ApplicationRemoved(
                        model.uuid(), new ApplicationName("shop"), skipped, ApplicationStorage.KEEP));

        model.await("shop", ACTIVE);
        assertThat(view.one(ConfigMap.class, "settings").getData()).containsOnlyKeys("a");
    }

    private void deploy(String manifest) {
        model.deploy("shop", null, objects(manifest));
        model.await("shop", ACTIVE);
    }
}
