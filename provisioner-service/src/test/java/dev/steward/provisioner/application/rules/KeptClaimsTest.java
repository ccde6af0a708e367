package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.StatedStorage;
import org.junit.jupiter.api.Test;

class KeptClaimsTest {
    private final Scene scene =
            new Scene(1, "\"storage\": [{\"name\": \"data\", \"size\": \"1Gi\", \"storageClass\": \"standard\"}]");

    @Test
    void aClaimWithoutAVolumeBlocksWithTheCommandThatClearsIt() {
        keep(null);

        assertThat(scene.condition().reason()).isEqualTo(Reason.CLAIM_MISMATCH);
        assertThat(scene.condition().message())
                .contains("storageClass standrad", "asks for standard")
                .endsWith("pvc/" + Scene.claimRef(0).name() + " pod/db-0");
    }

    @Test
    void aMismatchedClaimWithDataIsUsedAndGetsAWarning() {
        keep("1Gi");

        assertThat(scene.report().status()).isEqualTo(Status.ACTIVE);
        assertThat(scene.warnings()).containsExactly("ClaimMismatch");
    }

    @Test
    void aSizeThatWasNeverProvidedGetsAWarningToo() {
        scene.deleted(Scene.STATEFUL_SET)
                .claim(
                        Scene.claimRef(0).name(),
                        "20Ti",
                        null,
                        true,
                        claim -> claim.with("standard", "spec", "storageClassName"));

        assertThat(scene.condition().message()).contains("has the size 20Ti", "asks for 1Gi");
    }

    @Test
    void whatAPolicyMadeOfTheTemplatesAndTheClaimsIsNoMismatch() {
        var stated = scene.observed().unitWorkload().orElseThrow();
        String rewritten =
                Json.write(stated.live()).replace("standard", "standrad").replace("1Gi", "10Gi");
        KubernetesObject live = Json.read(rewritten, KubernetesObject.class);
        scene.live.put(
                Scene.STATEFUL_SET,
                live.withAll(
                        StatedStorage.marks(
                                stated.desiredStorage(), stated.kind().claimTemplates(live)),
                        "metadata",
                        "annotations"));
        addClaim("10Gi");

        assertThat(scene.report().status()).isEqualTo(Status.ACTIVE);
        assertThat(scene.warnings()).isEmpty();
    }

    private void keep(String capacity) {
        scene.edit(Scene.STATEFUL_SET, "2027-01-01T00:00:00Z", "metadata", "creationTimestamp");
        addClaim(capacity);
    }

    private void addClaim(String capacity) {
        scene.claim(
                Scene.claimRef(0).name(),
                "1Gi",
                capacity,
                true,
                claim -> claim.with("standrad", "spec", "storageClassName"));
    }
}
