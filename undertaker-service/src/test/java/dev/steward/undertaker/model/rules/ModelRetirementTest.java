package dev.steward.undertaker.model.rules;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.MODEL;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelDying;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelRetirementTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary();

    @Test
    void aRetiredModelIsSuspendedUntilItsTimeAndDestroyedAfter() {
        assertThat(model.retire(100, DESTROY).summary()).isEqualTo("waiting Suspending");
        assertThat(model.report().deadline()).isEqualTo(START.plusSeconds(100));
        assertThat(model.lifeMessage().retiredVersion())
                .isEqualTo(model.events().dying().version());

        assertThat(model.obeyed().at(99).summary()).isEqualTo("retired");
        assertThat(model.report().deadline()).isEqualTo(START.plusSeconds(100));
        assertThat(model.lifeMessage().accepted()).isFalse();

        assertThat(model.at(100).summary()).isEqualTo("destroying NotEmpty");
        assertThat(model.report().deadline()).isNull();
        assertThat(model.report().message()).doesNotContain("notBefore");
        assertThat(model.drained().writes()).containsExactly(new ModelCleanupAction.DeleteNamespace());
    }

    @Test
    void aRetiredModelCostsOneTimerAndNoReadHoweverFarItsTimeIs() {
        Instant last = Instant.parse("9999-12-31T23:59:59Z");
        model.send(version -> new ModelDying(MODEL, version, true, Duration.ofDays(1), DESTROY, null, last));

        assertThat(model.obeyed().requeueDelay()).contains(Duration.between(START, last));
        assertThat(model.plan(ClusterObservation.Cached.INCONCLUSIVE)).isInstanceOf(ModelLifecyclePlan.Report.class);
    }

    @Test
    void aMissingStorageChoiceIsReportedAtOnceAndTheModelStaysSuspendedPastItsTime() {
        model.retire(100, null).observing(ObservedModelBuilder.active().boundClaim(ReclaimOutcome.DELETED));

        assertThat(model.plan(ClusterObservation.Cached.INCONCLUSIVE))
                .as("the suspension does not wait for the read")
                .isInstanceOf(ModelLifecyclePlan.Store.class);
        assertThat(model.summary()).isEqualTo("blocked StorageChoiceNeeded");
        assertThat(model.report().deadline()).isEqualTo(START.plusSeconds(100));

        assertThat(model.at(200).summary()).isEqualTo("blocked StorageChoiceNeeded");
        assertThat(model.lifeMessage().retiredVersion()).isNotNull();
        assertThat(model.lifeMessage().accepted()).isFalse();
    }

    @Test
    void aRetiredModelWithoutAStorageChoiceIsPolledForClaimsAndWokenAtItsTime() {
        model.retire(100, null).observing(ObservedModelBuilder.active()).obeyed();

        assertThat(model.summary()).isEqualTo("retired");
        assertThat(model.requeueDelay()).contains(Duration.ofSeconds(10));
        assertThat(model.at(97).summary()).isEqualTo("retired");
        assertThat(model.requeueDelay()).contains(Duration.ofSeconds(3));
    }

    @Test
    void aRetiredModelThatIsToGoAtOnceDoesNotResumeFirst() {
        model.retire(100, null).obeyed().destroy(null).runOnce();

        assertThat(model.lifeMessage().destroying()).isTrue();
    }

    @Test
    void aNewTimeReplacesTheOldOneUntilTheDestroyIsAccepted() {
        model.retire(100, DESTROY).report();
        assertThat(model.retire(200, DESTROY).at(150).obeyed().summary()).isEqualTo("retired");
        assertThat(model.retire(160, DESTROY).requeueDelay()).contains(Duration.ofSeconds(10));
        model.at(160).report();

        assertThat(model.retire(500, DESTROY).summary()).isEqualTo("destroying NotEmpty");
        assertThat(model.report().message()).contains("notBefore is ignored");
        assertThat(model.databaseLost().report().message()).contains("notBefore is ignored");
    }

    @ParameterizedTest
    @CsvSource({"100, 120", "104, 120", "105, 125", "5000, 5020"})
    void forceCountsFromTheEndOfTheRetirementUnlessHalfOfItsTimeoutHasPassed(int accepted, int deadline) {
        model.running("db")
                .send(version -> new ModelDying(
                        MODEL, version, true, Duration.ofSeconds(10), DESTROY, null, START.plusSeconds(100)))
                .report();

        assertThat(model.at(accepted).report().deadline()).isEqualTo(START.plusSeconds(deadline));
    }

    @Test
    void theLockHoldsARetiredModelPastItsTime() {
        assertThat(model.retire(100, DESTROY).obeyed().locked(true).summary()).isEqualTo("retired");
        assertThat(model.at(100).summary()).isEqualTo("blocked MigrationLock");
        assertThat(model.requeueDelay()).isEmpty();
        assertThat(model.locked(false).summary()).isEqualTo("destroying NotEmpty");
    }

    @Test
    void aRetiredSystemModelStaysSuspendedWhileItWaitsForItsHostedModels() {
        var system = ModelLifecycleFixture.system().hosting("a").retire(100, DESTROY);
        assertThat(system.obeyed().summary()).isEqualTo("retired");

        assertThat(system.at(100).databaseLost().summary()).isEqualTo("destroying HostedModelsRemain");
        assertThat(system.databaseLost().summary()).isEqualTo("destroying HostedModelsRemain");
        assertThat(system.lifeMessage().retiredVersion()).isNotNull();
        assertThat(system.lifeMessage().destroying()).isFalse();
    }

    @Test
    void nothingButARestoreRestartsTheOperatorsDelayAndNothingShortensIt() {
        model.withMinDestroyDelay(60).destroy(null).obeyed();
        assertThat(model.summary()).isEqualTo("retired");
        assertThat(model.report().message()).contains("min-destroy-delay");

        assertThat(model.at(10).force(0, DESTROY).report().deadline()).isEqualTo(START.plusSeconds(60));
        assertThat(model.retire(20, DESTROY).report().deadline()).isEqualTo(START.plusSeconds(60));
        assertThat(model.retire(90, DESTROY).report().deadline()).isEqualTo(START.plusSeconds(90));
        assertThat(model.report().message()).doesNotContain("min-destroy-delay");

        assertThat(model.at(30).restore().destroy(DESTROY).report().deadline()).isEqualTo(START.plusSeconds(90));
        assertThat(model.at(40).databaseLost().report().deadline()).isEqualTo(START.plusSeconds(100));
        assertThat(model.at(100).summary()).isEqualTo("destroying NotEmpty");
    }
}
