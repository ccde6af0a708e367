package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.value.ApplicationName;
import io.fabric8.kubernetes.api.model.PodBuilder;
import org.junit.jupiter.api.Test;

class ResourceNamesTest {
    @Test
    void claimsOfDifferentApplicationsNeverShareAName() {
        assertThat(ResourceNames.claimTemplate(new ApplicationName("c"), "a-b") + "-c")
                .isNotEqualTo(ResourceNames.claimTemplate(new ApplicationName("b-c"), "a") + "-b-c");
    }

    @Test
    void aClaimTemplateKeepsItsNameAcrossReleases() {
        assertThat(ResourceNames.claimTemplate(new ApplicationName("db"), "data"))
                .isEqualTo("data-84afa51d");
    }

    @Test
    void theLongestStorageNamesStillGiveDistinctDnsLabels() {
        var db = new ApplicationName("db");
        assertThat(ResourceNames.claimTemplate(db, "x".repeat(62) + "a"))
                .hasSize(63)
                .isNotEqualTo(ResourceNames.claimTemplate(db, "x".repeat(62) + "b"));
    }

    @Test
    void aLabelWithStrayTextNamesNoModel() {
        var pod = new PodBuilder()
                .withNewMetadata()
                .addToLabels(StewardLabels.MODEL_UUID, "mine")
                .endMetadata()
                .build();
        assertThat(ResourceOwner.of(ResourceType.POD
                        .named("a")
                        .with(pod.getMetadata().getLabels(), "metadata", "labels")
                        .with("steward", "metadata", "labels", StewardLabels.MANAGED_BY)))
                .isEmpty();
    }
}
