package dev.steward.system.support;

import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.sandbox.demo.ModelKubernetesObjectReader;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.authorization.v1.ResourceAttributesBuilder;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.util.List;

/** Does what users and tools other than Steward do in a cluster. */
public final class ThirdPartyClusterActions {
    private ThirdPartyClusterActions() {}

    public static void patch(HasMetadata object, String mergePatch) {
        SharedSandbox.kubernetes().resource(object).patch(PatchContext.of(PatchType.JSON_MERGE), mergePatch);
    }

    public static void patch(HasMetadata object, String subresource, String mergePatch) {
        SharedSandbox.kubernetes()
                .resource(object)
                .subresource(subresource)
                .patch(PatchContext.of(PatchType.JSON_MERGE), mergePatch);
    }

    public static void create(ModelDriver model, String yaml) {
        create(SharedSandbox.kubernetes(), model, yaml);
    }

    public static void create(KubernetesClient kubernetes, ModelDriver model, String yaml) {
        kubernetes.resourceList(yaml).inNamespace(model.name().value()).create();
    }

    /** Returns a StatefulSet with one replica and a volume. {@code metadata} is in YAML's flow style. */
    public static String statefulSet(String name, String metadata) {
        return """
                apiVersion: apps/v1
                kind: StatefulSet
                metadata: {name: %1$s, %2$s}
                spec:
                  selector: {matchLabels: {app: %1$s}}
                  template:
                    metadata: {labels: {app: %1$s}}
                    spec: {containers: [{name: main, image: "example:1", ports: [{containerPort: 17070}]}]}
                  volumeClaimTemplates:
                    - metadata: {name: state}
                      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
                ---
                """.formatted(name, metadata);
    }

    public static void legacyApplication(ModelDriver model, String name, String modelUuid) {
        legacyApplication(SharedSandbox.kubernetes(), model, name, modelUuid);
    }

    /** Creates objects like those that Juju made for a charm of format 1. Returns once the pods exist. */
    public static void legacyApplication(
            KubernetesClient kubernetes, ModelDriver model, String name, String modelUuid) {
        String mark = "annotations: {model.juju.is/id: \"" + modelUuid + "\"}";
        create(
                kubernetes,
                model,
                statefulSet(name, mark)
                        + statefulSet(name + "-operator", mark + ", labels: {operator.juju.is/name: " + name + "}")
                        + "{apiVersion: v1, kind: Service, metadata: {name: %s, %s}, spec: {ports: [{port: 80}]}}"
                                .formatted(name, mark));
        await().until(() -> new ModelKubernetesObjectReader(kubernetes, model.name())
                .names(Pod.class)
                .containsAll(List.of(name + "-0", name + "-operator-0")));
    }

    /** Asks the API server whether the application's account may do this in its model, as in {@code create pods/exec}. */
    public static boolean isAllowed(
            KubernetesClient kubernetes, ModelDriver model, String application, String request) {
        String[] words = request.split("[ /]", -1);
        return kubernetes
                .authorization()
                .v1()
                .subjectAccessReview()
                .create(new SubjectAccessReviewBuilder()
                        .withNewSpec()
                        .withUser("system:serviceaccount:" + model.name() + ":" + application)
                        .withResourceAttributes(new ResourceAttributesBuilder()
                                .withNamespace(model.name().value())
                                .withVerb(words[0])
                                .withResource(words[1])
                                .withSubresource(words.length > 2 ? words[2] : null)
                                .build())
                        .endSpec()
                        .build())
                .getStatus()
                .getAllowed();
    }
}
