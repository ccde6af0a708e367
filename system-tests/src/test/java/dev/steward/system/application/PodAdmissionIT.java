package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.system.support.SampleManifests.deployment;
import static dev.steward.system.support.SampleManifests.object;
import static dev.steward.system.support.SampleManifests.objects;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.report.Reason;
import dev.steward.system.support.RunsConcurrently;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.ResourceQuota;
import java.time.Duration;
import java.util.List;

/** Tests that a rollout whose pods Kubernetes would refuse stops before it has deleted any pod. */
class PodAdmissionIT extends ApplicationITBase {

    @RunsConcurrently
    void aQuotaStopsOnlyARolloutThatCannotFitAndRaisingItIsEnough() {
        deploy(1, requesting("a:1", "1"));
        limitCpu("1", "1");

        deploy(1, requesting("a:2", "1"));

        assertRefused(1, requesting("a:2", "2"), "limits requests.cpu to 1 where 2 would be needed");
        ThirdPartyClusterActions.patch(
                view.one(ResourceQuota.class, "team"), "{\"spec\": {\"hard\": {\"requests.cpu\": \"2\"}}}");
        model.await("a", ACTIVE);
    }

    @RunsConcurrently
    void aQuotaWithRoomForOneNewPodButNotForAllStopsTheRolloutAndNotTheScale() {
        deploy(2, requesting("a:1", "100m"));
        limitCpu("1", "200m");

        assertRefused(2, requesting("a:1", "600m"), "exceed the quota team");
        model.scale("a", 3);
        model.awaitApplication(
                "a", "3 units", report -> report.readyUnits() == 3 && Reason.PODS_REFUSED.matches(report.reason()));
    }

    @RunsConcurrently
    void aLimitRangeStopsTheRolloutOfADeploymentThatDeletesFirst() {
        String web = deployment("web", "a:1", "strategy: {type: Recreate},", "");
        deploy(null, objects(web));
        ThirdPartyClusterActions.create(
                model, object("v1", "LimitRange", "small", "spec: {limits: [{type: Container, max: {cpu: 1}}]}"));

        assertRefused(
                null, objects(web.replace("image:", "resources: {limits: {cpu: 2}}, image:")), "maximum cpu usage");
    }

    @RunsConcurrently
    void aLimitRangeThatCameLaterStopsEvenANewImage() {
        deploy(1, requesting("a:1", "1"));
        ThirdPartyClusterActions.create(
                model,
                object("v1", "LimitRange", "small", "spec: {limits: [{type: Container, default: {cpu: 500m}}]}"));

        assertRefused(1, requesting("a:2", "1"), "must be less than or equal to cpu limit");
    }

    @RunsConcurrently
    void podSecurityStopsTheRolloutOfUnitsWithStorage() {
        deploy(1, SampleApplicationSpecs.WITH_STORAGE);

        assertRefused(1, SampleApplicationSpecs.WITH_STORAGE.replace("\"storage\"", """
                "podTemplate": {"spec": {"containers": [{"name": "main", "securityContext": {"capabilities": {"add": ["NET_ADMIN"]}}}]}},
                "storage\""""), "violates PodSecurity");
        deploy(1, SampleApplicationSpecs.WITH_STORAGE.replace("example:1", "example:2"));
    }

    private void assertRefused(Integer scale, String specification, String cause) {
        List<String> pods = view.uids(Pod.class);
        model.deploy("a", scale, specification);

        assertThat(model.await("a", ApplicationStatus.Status.ERROR)).satisfies(report -> {
            assertThat(report.reason()).isEqualTo(Reason.PODS_REFUSED.code());
            assertThat(report.message()).contains(cause);
        });
        int reports = steward.reportsAbout(model.uuid() + "/a").size();
        await().during(Duration.ofSeconds(6)).untilAsserted(() -> {
            assertThat(view.uids(Pod.class)).isEqualTo(pods);
            assertThat(steward.reportsAbout(model.uuid() + "/a")).hasSize(reports);
        });
    }

    private void limitCpu(String limit, String used) {
        ThirdPartyClusterActions.create(
                model, object("v1", "ResourceQuota", "team", "spec: {hard: {requests.cpu: '" + limit + "'}}"));
        await().ignoreExceptions()
                .until(() -> view.one(ResourceQuota.class, "team")
                        .getStatus()
                        .getUsed()
                        .get("requests.cpu")
                        .toString()
                        .equals(used));
    }

    private void deploy(Integer scale, String specification) {
        model.deploy("a", scale, specification);
        model.await("a", ACTIVE);
    }

    private static String requesting(String image, String cpu) {
        return SampleApplicationSpecs.container(
                "\"image\": \"%s\", \"resources\": {\"requests\": {\"cpu\": \"%s\"}}".formatted(image, cpu));
    }
}
