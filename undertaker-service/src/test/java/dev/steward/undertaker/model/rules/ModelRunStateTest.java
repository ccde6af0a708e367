package dev.steward.undertaker.model.rules;

import static dev.steward.events.value.ModelRunState.PAUSED;
import static dev.steward.events.value.ModelRunState.RUNNING;
import static dev.steward.events.value.ModelRunState.SUSPENDED;
import static dev.steward.events.value.ModelStorage.DESTROY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.internal.ModelWorkloads.GuardRailStatus;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelRunStateTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void eachStateIsReportedOnlyOnceTheProvisionerHasObeyedIt() {
        assertThat(model.changeState(PAUSED).summary()).isEqualTo("waiting Pausing");
        assertThat(model.report().observed())
                .containsEntry("state", model.events().stateChanged().version());
        assertThat(model.obeyed().summary()).isEqualTo("paused");

        assertThat(model.changeState(SUSPENDED).summary()).isEqualTo("waiting Suspending");
        assertThat(model.obeyed("db", "web").summary()).isEqualTo("waiting Suspending");
        assertThat(model.blockers()).containsExactly("db", "web");
        assertThat(model.obeyed().summary()).isEqualTo("suspended");
        assertThat(model.requeueDelay()).isEmpty();

        assertThat(model.changeState(RUNNING).summary()).isEqualTo("waiting Resuming");
        assertThat(model.obeyed().summary()).isEqualTo("available");
    }

    @Test
    void anAnswerToAnEarlierSuspensionDoesNotCountForALaterOne() {
        model.changeState(SUSPENDED).obeyed().changeState(RUNNING).changeState(SUSPENDED);

        assertThat(model.summary()).isEqualTo("waiting Suspending");
    }

    @Test
    void aPausedModelIsSettledAlthoughItsGuardRailsOrItsNamespaceWait() {
        model.changeState(PAUSED).obeyed().guardRails(new GuardRailStatus(1, "ClusterRefused", "No quota", List.of()));

        assertThat(model.summary()).isEqualTo("paused");
        assertThat(model.report().message()).isEqualTo("No quota");
        assertThat(model.observing(ObservedModelBuilder.gone()).summary()).isEqualTo("paused");
    }

    @Test
    void theLockBlocksASuspensionAndAResumptionButNoPause() {
        assertThat(model.locked(true).changeState(PAUSED).obeyed().summary()).isEqualTo("paused");
        assertThat(model.changeState(SUSPENDED).obeyed("db").summary()).isEqualTo("blocked MigrationLock");
        assertThat(model.changeState(RUNNING).obeyed().summary()).isEqualTo("available");

        model.locked(false).changeState(SUSPENDED).obeyed();
        assertThat(model.locked(true).summary()).isEqualTo("suspended");
        assertThat(model.changeState(RUNNING).obeyed().summary()).isEqualTo("blocked MigrationLock");
        assertThat(model.locked(false).summary()).isEqualTo("available");
        assertThat(model.locked(true).summary()).isEqualTo("available");
    }

    @Test
    void aDestroyOutranksThePause() {
        model.changeState(PAUSED).obeyed();

        assertThat(model.destroy(DESTROY).summary()).isEqualTo("destroying NotEmpty");
    }

    @Test
    void withoutAProvisionerThereIsNothingToWaitFor() {
        assertThat(model.withoutProvisioner().changeState(SUSPENDED).summary()).isEqualTo("suspended");
        assertThat(model.retire(100, DESTROY).summary()).isEqualTo("retired");
        assertThat(model.changeState(RUNNING).restore().summary()).isEqualTo("available");
    }
}
