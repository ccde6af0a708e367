package dev.steward.undertaker.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.report.ModelStatus.Status;
import dev.steward.events.value.ModelStorage;
import org.junit.jupiter.api.Test;

class AttemptTest {
    private final Rounds model = Rounds.ordinary().notingAttempts();

    @Test
    void aShortFailureChangesNoStatusAndALastingOneIsReported() {
        model.report();
        model.destroy(null).clusterAway();

        assertThat(model.report().status()).isEqualTo(Status.AVAILABLE);
        assertThat(model.at(4).report().status()).isEqualTo(Status.AVAILABLE);
        assertThat(model.at(5).report().reason()).isEqualTo("ClusterUnreachable");
    }

    @Test
    void aRoundThatSucceedsGivesTheNextFailureItsFullTime() {
        model.destroy(ModelStorage.DESTROY).seeing(Seen.terminating()).report();
        model.clusterAway().report();
        model.at(4).seeing(Seen.terminating()).report();

        assertThat(model.at(6).clusterAway().report().reason()).isEqualTo("NamespaceRemains");
    }

    @Test
    void aWriteWithoutEffectBacksOffAndIsReportedByName() {
        assertThat(model.destroy(ModelStorage.DESTROY).writes()).containsExactly(new Action.DeleteNamespace());

        assertThat(model.nextLook()).as("left to the queue's backoff").isEmpty();
        assertThat(model.report().reason()).isEqualTo("NamespaceRemains");
        assertThat(model.at(5).report().reason()).isEqualTo("ClusterRefused");
        assertThat(model.report().message()).contains("The request to delete the namespace has had no effect");
    }

    @Test
    void forceDoesNotWaitForAFailureToLast() {
        assertThat(model.force(0, ModelStorage.DESTROY).clusterAway().report().status())
                .isEqualTo(Status.REMOVED);
    }
}
