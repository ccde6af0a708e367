package dev.steward.undertaker.model.rules;

import static dev.steward.events.value.ModelStorage.DESTROY;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.MODEL;
import static dev.steward.undertaker.model.rules.ModelLifecycleFixture.START;
import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.report.ModelStatus;
import dev.steward.events.report.Warning;
import dev.steward.events.value.ModelRunState;
import dev.steward.undertaker.model.rules.ObservedModel.ReclaimOutcome;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ModelRestoreTest {
    private final ModelLifecycleFixture model = ModelLifecycleFixture.ordinary()
            .observing(ObservedModelBuilder.active().boundClaim(ReclaimOutcome.DELETED));

    @Test
    void aRestoredModelKeepsNothingOfItsRetirement() {
        model.report();
        ModelLifecycleState before = model.state();
        model.retire(100, null).obeyed();

        assertThat(model.restore().summary()).isEqualTo("waiting Resuming");
        assertThat(model.lifeMessage().retiredVersion()).isNull();
        assertThat(model.obeyed().at(1000).summary()).isEqualTo("available");
        assertThat(model.report().observed())
                .containsEntry("dying", model.events().restored().version());
        assertThat(model.report().deadline()).isNull();
        assertThat(model.requeueDelay()).isEmpty();
        assertThat(model.state()).isEqualTo(before);
    }

    @Test
    void aRestoredModelReturnsToItsOwnState() {
        model.changeState(ModelRunState.PAUSED).retire(100, DESTROY).obeyed();

        assertThat(model.restore().obeyed().summary()).isEqualTo("paused");
    }

    @Test
    void aRestoreWithdrawsABlockedDestroyAndALaterOneStartsAfresh() {
        model.send(version -> new ModelDying(MODEL, version, true, null, null, null));
        assertThat(model.summary()).isEqualTo("blocked StorageChoiceNeeded");
        assertThat(model.restore().summary()).isEqualTo("available");
        assertThat(model.report().message()).isEmpty();

        assertThat(model.locked(true).force(10, DESTROY).summary()).isEqualTo("blocked MigrationLock");
        assertThat(model.restore().locked(false).summary()).isEqualTo("available");

        assertThat(model.at(50).force(10, DESTROY).report().deadline()).isEqualTo(START.plusSeconds(60));
        assertThat(model.report().warnings()).isEmpty();
    }

    @Test
    void aRestoreWinsOnEqualVersionsInEitherOrder() {
        var dying = new ModelDying(MODEL, 50, true, Duration.ZERO, DESTROY, null);
        var restored = new ModelRestored(MODEL, 50);

        assertThat(model.events().with(dying).with(restored))
                .isEqualTo(model.events().with(restored).with(dying));
        assertThat(model.send(_ -> restored).send(_ -> dying).summary()).isEqualTo("available");
    }

    @Test
    void nothingIsWrittenOrReportedUntilTheAcceptanceHasBeenReadBack() {
        ModelStatus before = model.withoutProvisioner().report();
        model.kafkaWorks(false).force(0, DESTROY).report();

        assertThat(model.lifeMessage().accepted()).isTrue();
        assertThat(model.restore().at(100).report()).isEqualTo(before);
        assertThat(model.writes()).isEmpty();
        assertThat(model.requeueDelay()).isEmpty();

        assertThat(model.kafkaWorks(true).summary()).startsWith("removed");
        assertTooLate();
    }

    @Test
    void anAcceptanceThatIsLostWithTheDatabaseBeforeItReachesKafkaNeverHappened() {
        model.kafkaWorks(false).force(0, DESTROY).report();

        assertThat(model.restore().databaseLost().kafkaWorks(true).summary()).isEqualTo("available");
    }

    @Test
    void anAcceptanceOutlivesTheDatabaseAndAnOldMessageThatIsSentAgain() {
        model.running("db").retire(100, DESTROY).at(100).report();
        model.restore().send(next -> new ModelDestroyState(next, MODEL, false, null, 0, false, null));

        model.databaseLost().runOnce();

        assertThat(model.lifeMessage().destroying()).isTrue();
        assertThat(model.summary()).isEqualTo("destroying NotEmpty");
        assertTooLate();
    }

    @Test
    void aDestroyThatIsBlockedAfterItsAcceptanceIsStillAccepted() {
        model.running("db").destroy(DESTROY).report();

        assertThat(model.destroy(null).report().warnings()).map(Warning::reason).containsExactly("DestroyAccepted");
        assertThat(model.restore().summary()).isEqualTo("blocked StorageChoiceNeeded");
        assertTooLate();
        assertThat(model.databaseLost().locked(true).summary()).isEqualTo("blocked MigrationLock");
        assertTooLate();
    }

    @Test
    void theWarningKeepsItsTimeAndEndsWithTheNextRequestToDestroy() {
        model.running("db").destroy(DESTROY).report();
        model.at(5).restore().report();

        assertThat(model.at(9).report().warnings()).map(Warning::since).containsExactly(START.plusSeconds(5));
        assertThat(model.destroy(DESTROY).report().warnings()).isEmpty();
    }

    private void assertTooLate() {
        ModelStatus report = model.report();
        assertThat(report.warnings()).map(Warning::reason).containsExactly("RestoreTooLate");
        assertThat(report.message()).contains("came too late");
        assertThat(report.observed())
                .containsEntry("dying", model.events().restored().version());
    }
}
