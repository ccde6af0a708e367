package dev.steward.system.application;

import static dev.steward.events.report.ApplicationStatus.Status.ACTIVE;
import static dev.steward.events.report.ApplicationStatus.Status.BLOCKED;
import static dev.steward.events.report.ApplicationStatus.Status.ERROR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.SampleApplicationSpecs;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Tests what an application can reach under the default settings. */
class ApplicationIsolationIT {
    @RegisterExtension
    final SharedSandbox steward = new SharedSandbox();

    private final ModelDriver model = steward.newModel();
    private final ModelKubernetesObjectReader view = SharedSandbox.view(model);

    @BeforeEach
    void deployNeighbour() {
        model.create(null);
        model.deploy("db", 1, SampleApplicationSpecs.PLAIN);
        model.await("db", ACTIVE);
    }

    @Test
    void itsAccountCanFindItsPeersAndNothingMoreEvenIfSomeoneWidensItsRole() {
        await().until(() -> isAllowed("list pods"));
        assertThat(List.of(
                        "get secrets",
                        "create pods",
                        "patch pods",
                        "create pods/exec",
                        "get pods/log",
                        "patch services",
                        "create serviceaccounts/token",
                        "create persistentvolumeclaims"))
                .noneMatch(this::isAllowed);

        Role role = view.one(Role.class, "db");
        SharedSandbox.kubernetes()
                .resource(role.edit()
                        .addNewRule()
                        .withApiGroups("")
                        .withResources("secrets")
                        .withVerbs("get")
                        .endRule()
                        .build())
                .update();

        await().until(() -> view.one(Role.class, "db").getRules().equals(role.getRules()));
    }

    @Test
    void neitherAPasswordNorATokenCanBeReferredTo() {
        ThirdPartyClusterActions.create(model, """
                apiVersion: v1
                kind: Secret
                type: kubernetes.io/service-account-token
                metadata: {name: token, annotations: {kubernetes.io/service-account.name: db}}
                """);
        for (String secret : List.of("db-application-config", "token")) {
            model.deploy("web", 1, SampleApplicationSpecs.container("""
                    "image": "example:1", "envFromSecrets": {"A": {"secret": "%s", "key": "token"}}
                    """.formatted(secret)));
            assertThat(model.await("web", BLOCKED).message()).contains("Secret " + secret);
        }
        assertThat(view.names(StatefulSet.class)).containsExactly("db");
    }

    @Test
    void trustAndPrivilegesAreRefused() {
        model.deploy("db", null, SampleApplicationSpecs.with("\"trust\": true"));
        ApplicationStatus report = model.await("db", BLOCKED);
        assertThat(report.message()).contains("steward.provisioner.trusted-models");
        assertThat(report.trusted()).isFalse();
        assertThat(isAllowed("get secrets")).isFalse();

        model.deploy("web", 1, SampleApplicationSpecs.with("""
                "podTemplate": {"spec": {"containers": [
                  {"name": "main", "securityContext": {"capabilities": {"add": ["SYS_ADMIN"]}}}]}}
                """));
        assertThat(model.await("web", ERROR).message()).contains("PodSecurity \"baseline");
        assertThat(view.names(Pod.class)).containsExactly("db-0");
    }

    @Test
    void aPodSecurityLevelThatSomeoneLoosensIsRepairedAndOneThatTheyTightenStays() {
        String enforce = "pod-security.kubernetes.io/enforce";
        var namespace =
                SharedSandbox.kubernetes().namespaces().withName(model.name().value());
        String relabel = "{\"metadata\": {\"labels\": {\"" + enforce
                + "\": \"%s\"}, \"annotations\": {\"steward/model-uuid\": \"wrong\"}}}";
        for (var level :
                Map.of("privileged", "baseline", "restricted", "restricted").entrySet()) {
            namespace.patch(PatchContext.of(PatchType.JSON_MERGE), relabel.replace("%s", level.getKey()));

            var repaired = await().until(
                            () -> namespace.get().getMetadata(),
                            it -> it.getAnnotations().containsValue(model.uuid().value()));
            assertThat(repaired.getLabels()).containsEntry(enforce, level.getValue());
        }
    }

    private boolean isAllowed(String request) {
        return ThirdPartyClusterActions.isAllowed(SharedSandbox.kubernetes(), model, "db", request);
    }
}
