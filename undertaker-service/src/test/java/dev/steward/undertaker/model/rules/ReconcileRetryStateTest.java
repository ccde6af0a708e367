package dev.steward.undertaker.model.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelStorage;
import org.junit.jupiter.api.Test;

class ReconcileRetryStateTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary().trackingRetries();

    @Test
    void aShortFailureChangesNoStatusAndALastingOneIsReported() {
        model.report();
        model.destroy(null).clusterUnreachable();

        assertThat(model.report().status()).isEqualTo(Status.AVAILABLE);
        assertThat(model.at(4).report().status()).isEqualTo(Status.AVAILABLE);
        assertThat(model.at(5).report().reason()).isEqualTo("ClusterUnreachable");
    }

    @Test
    void aRunThatSucceedsGivesTheNextFailureItsFullTime() {
        model.destroy(ModelStorage.DESTROY)
                .observing(ObservedModelBuilder.terminating())
                .report();
        model.clusterUnreachable().report();
        model.at(4).observing(ObservedModelBuilder.terminating()).report();

        assertThat(model.at(6).clusterUnreachable().report().reason()).isEqualTo("NamespaceRemains");
    }

    @Test
    void aWriteWithoutEffectBacksOffAndIsReportedByName() {
        assertThat(model.destroy(ModelStorage.DESTROY).writes())
                .containsExactly(new ModelCleanupAction.DeleteNamespace());

        assertThat(model.requeueDelay()).as("left to the queue's backoff").isEmpty();
        assertThat(model.report().reason()).isEqualTo("NamespaceRemains");
        assertThat(model.at(5).report().reason()).isEqualTo("ClusterRefused");
        assertThat(model.report().message()).contains("The request to delete the namespace has had no effect");
    }

    @Test
    void forceDoesNotWaitForAFailureToLast() {
        assertThat(model.force(0, ModelStorage.DESTROY)
                        .clusterUnreachable()
                        .report()
                        .status())
                .isEqualTo(Status.REMOVED);
    }
}
