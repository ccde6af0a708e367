package dev.steward.system.application;

import static org.awaitility.Awaitility.await;

import dev.steward.sandbox.demo.ModelDriver;
import dev.steward.system.support.SharedSandbox;
import dev.steward.system.support.ThirdPartyClusterActions;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.List;

/** An admission policy that mutates the objects of one model, as a mutating webhook would. */
record MutatingAdmissionPolicyFixture(List<HasMetadata> objects) implements AutoCloseable {

    /**
     * Installs a policy that sets the value at this JSON pointer in every StatefulSet. Returns once the API server
     * applies it.
     */
    static MutatingAdmissionPolicyFixture ofStatefulSets(ModelDriver model, String path, String value) {
        var mutation = new MutatingAdmissionPolicyFixture(SharedSandbox.kubernetes()
                .resourceList("""
                apiVersion: admissionregistration.k8s.io/v1beta1
                kind: MutatingAdmissionPolicy
                metadata: {name: %1$s}
                spec:
                  reinvocationPolicy: Never
                  matchConstraints:
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                    resourceRules:
                      - {apiGroups: [apps], apiVersions: [v1], resources: [statefulsets], operations: [CREATE, UPDATE]}
                  mutations:
                    - patchType: JSONPatch
                      jsonPatch: {expression: "[JSONPatch{op: 'add', path: '%2$s', value: '%3$s'}]"}
                ---
                apiVersion: admissionregistration.k8s.io/v1beta1
                kind: MutatingAdmissionPolicyBinding
                metadata: {name: %1$s}
                spec: {policyName: %1$s}
                """.formatted(model.name(), path, value))
                .create());
        await().until(() -> SharedSandbox.kubernetes()
                .resource(ThirdPartyClusterActions.statefulSet("probe", "labels: {}")
                        .replace("---", ""))
                .inNamespace(model.name().value())
                .dryRun()
                .create()
                .toString()
                .contains(value));
        return mutation;
    }

    @Override
    public void close() {
        SharedSandbox.kubernetes().resourceList(objects).delete();
    }
}
