package dev.steward.system.support;

import dev.steward.events.codec.Json;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;
import java.util.stream.Stream;

/** Builds ordinary Kubernetes manifests for tests, in YAML. */
public final class SampleManifests {
    private static final KubernetesSerialization YAML = new KubernetesSerialization();

    private SampleManifests() {}

    /** Returns the specification that has these documents as its objects. */
    public static String objects(String... documents) {
        return Json.write(Map.of(
                "objects",
                Stream.of(documents)
                        .map(document -> YAML.unmarshal(document, Map.class))
                        .toList()));
    }

    public static String object(String apiVersion, String kind, String name, String fields) {
        return "apiVersion: %s\nkind: %s\nmetadata: {name: %s}\n%s\n".formatted(apiVersion, kind, name, fields);
    }

    public static String configMap(String name, String value) {
        return object("v1", "ConfigMap", name, "data: {key: '" + value + "'}");
    }

    public static String service(String name, String specFields) {
        return object("v1", "Service", name, "spec: {" + specFields + "}");
    }

    public static String claim(String name, String size) {
        return object("v1", "PersistentVolumeClaim", name, "spec: " + claimSpec(size));
    }

    /** Returns a Deployment. Each field in {@code specFields} and {@code podFields} must end in a comma. */
    public static String deployment(String name, String image, String specFields, String podFields) {
        return workload("Deployment", name, image, specFields, podFields);
    }

    public static String statefulSet(String name, String image, int replicas, String size) {
        return workload("StatefulSet", name, image, """
                replicas: %d, persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Delete},
                  volumeClaimTemplates: [{metadata: {name: data}, spec: %s}],""".formatted(replicas, claimSpec(size)), "");
    }

    /** Returns a Job whose pod the simulated node ends with this exit code. */
    public static String job(String name, String image, String specFields, String exitCode) {
        return object("batch/v1", "Job", name, """
                spec: {%s backoffLimit: 0, template: {metadata: {annotations: {simulated.steward.dev/exit-code: '%s'}},
                  spec: {restartPolicy: Never, containers: [{name: main, image: '%s'}]}}}""".formatted(specFields, exitCode, image));
    }

    /** Returns a workload whose selector has {@code managed-by: Helm}, as those of some Helm charts do. */
    private static String workload(String kind, String name, String image, String specFields, String podFields) {
        String labels = "{app.kubernetes.io/name: %s, app.kubernetes.io/managed-by: Helm}".formatted(name);
        return object("apps/v1", kind, name, """
                spec: {%s selector: {matchLabels: %s},
                  template: {metadata: {labels: %s}, spec: {%s containers: [{name: main, image: '%s'}]}}}""".formatted(specFields, labels, labels, podFields, image));
    }

    private static String claimSpec(String size) {
        return "{accessModes: [ReadWriteOnce], resources: {requests: {storage: " + size + "}}}";
    }
}
