package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.spec.KubernetesObject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdoptedFieldOwnershipTest {
    @Test
    void whatAnyToolInstalledInACronJobBecomesStewardsEvenIfTheManifestLeavesItOut() {
        KubernetesObject manifest = new ResourceType("batch/v1", "CronJob").named("backup");
        KubernetesObject live = manifest.with(List.of(Json.read("""
                        {"manager": "kustomize-controller", "operation": "Apply", "apiVersion": "batch/v1", "fieldsType": "FieldsV1",
                         "fieldsV1": {"f:spec": {"f:jobTemplate": {"f:spec": {"f:template": {"f:spec":
                           {"f:restartPolicy": {}, "f:serviceAccountName": {}}}}}}}}""", Map.class)), "metadata", "managedFields");

        assertThat(AdoptedFieldOwnership.handOver(live, manifest).orElseThrow())
                .filteredOn(entry -> Json.write(entry).contains("f:serviceAccountName"))
                .extracting(entry -> entry.get("manager"))
                .containsExactly(StewardLabels.STEWARD);
    }
}
