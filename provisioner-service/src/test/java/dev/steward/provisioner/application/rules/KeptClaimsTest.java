package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.provisioner.kinds.Reason;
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
    void aClaimWithDataServesAndIsNamed() {
        keep("1Gi");

        assertThat(scene.report().status()).isEqualTo(Status.ACTIVE);
        assertThat(scene.warnings()).containsExactly("ClaimMismatch");
    }

    private void keep(String capacity) {
        scene.claim(
                Scene.claimRef(0).name(),
                "1Gi",
                capacity,
                true,
                claim -> claim.with("standrad", "spec", "storageClassName"));
    }
}
