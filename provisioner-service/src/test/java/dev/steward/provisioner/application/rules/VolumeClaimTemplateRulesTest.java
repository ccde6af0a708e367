package dev.steward.provisioner.application.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.spec.KubernetesObject;
import dev.steward.events.spec.ObjectRef;
import dev.steward.provisioner.kinds.VolumeClaimTemplate;
import java.math.BigDecimal;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VolumeClaimTemplateRulesTest {
    private static final ObjectRef CLAIM = ApplicationFixture.claimRef(0);

    private final ApplicationFixture app = new ApplicationFixture(1, ApplicationFixture.DISK);

    @ParameterizedTest
    @CsvSource({
        "1Ki, 1024",
        "1k, 1000",
        "1.5Gi, 1610612736",
        "0.0001Ki, 1",
        "2E, 2000000000000000000",
        "1000000, 1000000"
    })
    void sizesAreReadAsKubernetesReadsThem(String text, BigDecimal bytes) {
        assertThat(VolumeClaimTemplate.bytes(text)).isEqualByComparingTo(bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name": "data", "size": "512Mi"}                               | data: size cannot shrink
            {"name": "data", "size": "1Gi", "storageClass": "fast"}         | data: storageClass
            {"name": "data", "size": "1Gi", "accessMode": "ReadWriteMany"}  | data: accessMode
            {"name": "data", "size": "1Gi"}, {"name": "logs", "size": "1Gi"} | logs: it cannot be added
            ''                                                              | data: it cannot be dropped
            """)
    void whatCannotChangeIsNamedWhileTrustAndScaleGoOn(String storage, String message) {
        app.want("\"trust\": true, \"storage\": [" + storage + "]").send(SampleApplicationEvents.scaled(3, 2));
        app.outdated(ApplicationFixture.STATEFUL_SET).outdated(ApplicationFixture.SERVICE);

        assertThat(app.actions()).containsExactly(new ApplicationWriteAction.Put(ApplicationFixture.TRUST));
        app.live.put(
                ApplicationFixture.TRUST,
                new ApplicationFixture(1, "\"trust\": true").live.get(ApplicationFixture.TRUST));
        assertThat(app.actions()).containsExactly(new ApplicationWriteAction.Scale(ApplicationFixture.STATEFUL_SET, 2));
        assertThat(app.replicas(2).condition().message()).contains(message);
    }

    @Test
    void anotherSpellingOfTheSizeIsNoChange() {
        app.claim(0, false)
                .want("\"storage\": [{\"name\": \"data\", \"size\": \"1024Mi\", \"accessMode\": \"ReadWriteOnce\"}]");

        assertThat(app.condition().reason()).isNull();
    }

    @Test
    void aClassThatAPolicyFilledInIsNoChange() {
        ApplicationFixture filledIn = new ApplicationFixture(
                1, ApplicationFixture.DISK.replace("\"size\"", "\"storageClass\": \"fast\", \"size\""));

        assertThat(filledIn.want(ApplicationFixture.DISK).condition().reason()).isNull();
    }

    @Test
    void onlyBoundClaimsOfWantedUnitsGrow() {
        wantSize("2Gi")
                .send(SampleApplicationEvents.scaled(9, 2))
                .replicas(2)
                .claim(0, false)
                .claim(2, false);
        app.claim(ApplicationFixture.claimRef(1).name(), "1Gi", null, true, UnaryOperator.identity());

        assertThat(app.actions())
                .containsExactly(new ApplicationWriteAction.ResizeClaim(CLAIM, "2Gi", ApplicationFixture.STATEFUL_SET));
    }

    @ParameterizedTest
    @CsvSource(nullValues = "-", textBlock = """
            2Gi, 1Gi,  1Gi, -,    false, StorageFixed
            2Gi, 2Gi,  1Gi, 2Gi,  true,  StorageGrowing
            2Gi, 2Gi,  2Gi, 2Gi,  true,  -
            1Gi, 2Gi,  2Gi, 2Gi,  true,  StorageFixed
            1Gi, 2Gi,  2Gi, -,    true,  -
            2Gi, 1Gi,  9Gi, -,    false, -
            1Gi, 20Ti, 1Gi, 20Ti, true,  -
            """)
    void aClaimIsJudgedByWhatItHasAndWhoAskedForIt(
            String wanted, String requested, String capacity, String grownTo, boolean expandable, String reason) {
        wantSize(wanted).claim(CLAIM.name(), requested, capacity, expandable, claim -> grown(claim, grownTo));

        assertThat(app.report().reason()).isEqualTo(reason);
    }

    @Test
    void aSizeThatNeverCameCanBeLoweredAgain() {
        wantSize("2Gi").claim(CLAIM.name(), "20Ti", "1Gi", false, claim -> grown(claim, "20Ti"));

        assertThat(app.actions())
                .containsExactly(new ApplicationWriteAction.ResizeClaim(CLAIM, "2Gi", ApplicationFixture.STATEFUL_SET));
    }

    @Test
    void noPodIsReplacedThatHoldsADeletedClaim() {
        app.claim(
                CLAIM.name(),
                "1Gi",
                "1Gi",
                true,
                claim -> claim.with("now", "metadata", "deletionTimestamp").with("pv-1", "spec", "volumeName"));

        ApplicationStatus report = app.want(ApplicationFixture.DISK + ", \"restartToken\": \"again\"")
                .report();

        assertThat(report.reason()).isEqualTo("ClaimDeleting");
        assertThat(report.message()).contains(CLAIM.name(), "db-0", "PersistentVolume pv-1 to Retain");
    }

    @Test
    void theClaimOfAStorageThatWasRenamedIsListedAsRetained() {
        app.claim("old-db-0", "1Gi", "1Gi", true, UnaryOperator.identity()).claim(0, false);

        assertThat(app.report().retainedVolumes()).containsExactly("old-db-0");
    }

    private KubernetesObject grown(KubernetesObject claim, String size) {
        return claim.with(
                size == null
                        ? null
                        : app.live.get(ApplicationFixture.STATEFUL_SET).uid() + "/" + size,
                "metadata",
                "annotations",
                ObservedClaim.GROWN);
    }

    private ApplicationFixture wantSize(String size) {
        return app.want(ApplicationFixture.DISK.replace("1Gi", size));
    }
}
