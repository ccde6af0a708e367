package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.codec.Json;
import dev.steward.events.report.ApplicationStatus.Status;
import dev.steward.events.report.Reason;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.provisioner.kinds.RequestedStorageAnnotation;
import org.junit.jupiter.api.Test;

class RetainedPvcMismatchDetectorTest {
    private final ApplicationFixture app = new ApplicationFixture(
            1, "\"storage\": [{\"name\": \"data\", \"size\": \"1Gi\", \"storageClass\": \"standard\"}]");

    @Test
    void aClaimWithoutAVolumeBlocksWithTheCommandThatClearsIt() {
        keep(null);

        assertThat(app.condition().reason()).isEqualTo(Reason.CLAIM_MISMATCH);
        assertThat(app.condition().message())
                .contains("storageClass standrad", "asks for standard")
                .endsWith("pvc/" + ApplicationFixture.claimRef(0).name() + " pod/db-0");
    }

    @Test
    void aMismatchedClaimWithDataIsUsedAndGetsAWarning() {
        keep("1Gi");

        assertThat(app.report().status()).isEqualTo(Status.ACTIVE);
        assertThat(app.warnings()).containsExactly("ClaimMismatch");
    }

    @Test
    void aSizeThatWasNeverProvidedGetsAWarningToo() {
        app.deleted(ApplicationFixture.STATEFUL_SET)
                .claim(
                        ApplicationFixture.claimRef(0).name(),
                        "20Ti",
                        null,
                        true,
                        claim -> claim.with("standard", "spec", "storageClassName"));

        assertThat(app.condition().message()).contains("has the size 20Ti", "asks for 1Gi");
    }

    @Test
    void whatAPolicyMadeOfTheTemplatesAndTheClaimsIsNoMismatch() {
        var stated = app.observed().unitWorkload().orElseThrow();
        String rewritten =
                Json.write(stated.live()).replace("standard", "standrad").replace("1Gi", "10Gi");
        KubernetesObject live = Json.read(rewritten, KubernetesObject.class);
        app.live.put(
                ApplicationFixture.STATEFUL_SET,
                live.withAll(
                        RequestedStorageAnnotation.marks(
                                stated.desiredStorage(), stated.kind().claimTemplates(live)),
                        "metadata",
                        "annotations"));
        addClaim("10Gi");

        assertThat(app.report().status()).isEqualTo(Status.ACTIVE);
        assertThat(app.warnings()).isEmpty();
    }

    private void keep(String capacity) {
        app.edit(ApplicationFixture.STATEFUL_SET, "2027-01-01T00:00:00Z", "metadata", "creationTimestamp");
        addClaim(capacity);
    }

    private void addClaim(String capacity) {
        app.claim(
                ApplicationFixture.claimRef(0).name(),
                "1Gi",
                capacity,
                true,
                claim -> claim.with("standrad", "spec", "storageClassName"));
    }
}
