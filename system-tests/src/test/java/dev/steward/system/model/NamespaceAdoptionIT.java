package dev.steward.system.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Reason;
import dev.steward.events.value.ModelStorage;
import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import dev.steward.system.support.SharedSandbox;
import io.fabric8.kubernetes.client.KubernetesClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NamespaceAdoptionIT {
    @RegisterExtension
    final SharedSandbox sandbox = new SharedSandbox();

    @Test
    void anAdoptedNamespaceIsTheModelsAloneAndGoesWithIt() {
        ModelDriver model = sandbox.newModel();
        var rival = new ModelDriver(sandbox.platform(), model.name().value());
        ModelKubernetesObjectReader view = SharedSandbox.view(model);
        KubernetesClient kubernetes = SharedSandbox.kubernetes();
        kubernetes
                .resource("apiVersion: v1\nkind: Namespace\nmetadata: {name: %s, labels: {team: a}}"
                        .formatted(model.name()))
                .create();
        kubernetes.resource("""
                apiVersion: v1
                kind: Secret
                metadata: {name: keys, namespace: %s, labels: {app.kubernetes.io/name: web}}
                stringData: {token: mine}
                """.formatted(model.name())).create();

        model.createWith("{\"secrets\": [{\"name\": \"keys\", \"generate\": [\"token\", \"salt\"]}]}");
        assertThat(awaitNameTaken(model))
                .contains("kubectl annotate namespace " + model.name() + " steward/adopt=" + model.uuid());
        consentTo(model);
        assertThat(model.await(ModelStatus.Status.AVAILABLE).warnings()).isEmpty();
        assertThat(view.namespace().orElseThrow().getMetadata().getLabels()).containsEntry("team", "a");
        assertThat(view.secret("keys", "token")).isEqualTo("mine");
        assertThat(view.secret("keys", "salt")).isNotEmpty();

        consentTo(rival);
        rival.create(null);
        assertThat(awaitNameTaken(rival)).contains(model.uuid().value()).doesNotContain("kubectl");
        rival.destroy(ModelStorage.DESTROY);
        rival.await(ModelStatus.Status.REMOVED);
        model.destroy(ModelStorage.DESTROY);
        model.await(ModelStatus.Status.REMOVED);
        assertThat(view.namespace()).isEmpty();
    }

    private static String awaitNameTaken(ModelDriver model) {
        return model.awaitModel("NameTaken", report -> Reason.NAME_TAKEN.matches(report.reason()))
                .message();
    }

    private static void consentTo(ModelDriver model) {
        SharedSandbox.kubernetes()
                .namespaces()
                .withName(model.name().value())
                .patch("{\"metadata\": {\"annotations\": {\"steward/adopt\": \"" + model.uuid() + "\"}}}");
    }
}
