package dev.steward.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.value.ApplicationName;
import io.fabric8.kubernetes.api.model.PodBuilder;
import org.junit.jupiter.api.Test;

class NamesTest {
    @Test
    void claimsOfDifferentApplicationsNeverShareAName() {
        assertThat(Names.claimTemplate(new ApplicationName("c"), "a-b") + "-c")
                .isNotEqualTo(Names.claimTemplate(new ApplicationName("b-c"), "a") + "-b-c");
    }

    @Test
    void aClaimTemplateKeepsItsNameAcrossReleases() {
        assertThat(Names.claimTemplate(new ApplicationName("db"), "data")).isEqualTo("data-84afa51d");
    }

    @Test
    void theLongestStorageNamesStillGiveDistinctDnsLabels() {
        var db = new ApplicationName("db");
        assertThat(Names.claimTemplate(db, "x".repeat(62) + "a"))
                .hasSize(63)
                .isNotEqualTo(Names.claimTemplate(db, "x".repeat(62) + "b"));
    }

    @Test
    void aLabelWithStrayTextNamesNoModel() {
        var pod = new PodBuilder()
                .withNewMetadata()
                .addToLabels(Labels.MODEL_UUID, "mine")
                .endMetadata()
                .build();
        assertThat(Owner.of(ResourceType.POD
                        .named("a")
                        .with(pod.getMetadata().getLabels(), "metadata", "labels")
                        .with("steward", "metadata", "labels", Labels.MANAGED_BY)))
                .isEmpty();
    }
}
