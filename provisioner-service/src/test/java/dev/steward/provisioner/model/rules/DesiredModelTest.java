package dev.steward.provisioner.model.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.input.ModelDying;
import dev.steward.events.input.ModelRestored;
import dev.steward.events.internal.ModelDestroyState;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ApplicationName;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelRunState;
import dev.steward.events.value.ModelUuid;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class DesiredModelTest {
    private static final ModelUuid MODEL = new ModelUuid("3f0c1e52-7a41-4d0b-9c55-1b2a6d8e9f10");
    private static final Instant DEADLINE = Instant.parse("2030-01-01T00:00:00Z");
    private static final ModelDying RETIRE = new ModelDying(MODEL, 2, false, null, null, null, DEADLINE);
    private static final DesiredModel ALIVE =
            DesiredModel.UNKNOWN.with(new ModelCreated(MODEL, 1, new ModelName("shop"), false, null, null), true);

    @Test
    void aLifeMessageWakesNothingUnlessItHasNews() {
        DesiredModel repeated = ALIVE.with(life(1, null), true);
        DesiredModel retired = repeated.with(life(3, 2L), true);

        assertThat(repeated.hasNewsSince(ALIVE)).isFalse();
        assertThat(repeated.concernsApplicationsSince(ALIVE)).isFalse();
        assertThat(retired.concernsApplicationsSince(repeated)).isTrue();
        assertThat(retired.with(life(2, null), true)).isEqualTo(retired);
    }

    @Test
    void theAnswerToARetirementNamesTheApplicationsThatStillRun() {
        DesiredModel retired = ALIVE.with(life(1, 2L), true);

        assertThat(retired.stopsEarlierRuns()).isTrue();
        assertThat(retired.runState().answer(List.of("earlier", "busy")))
                .isEqualTo(new ModelWorkloads.ObeyedRunState(
                        0, 2, List.of(new ApplicationName("busy"), new ApplicationName("earlier"))));
        assertThat(ALIVE.runState().answer(List.of())).isNull();
    }

    @Test
    void withoutAnUndertakerARetiredModelIsSuspendedUntilItsTime() {
        DesiredModel retired = ALIVE.with(RETIRE, false);

        assertThat(retired.runState()).isEqualTo(new RequestedRunState(ModelRunState.SUSPENDED, 0, 2));
        assertThat(retired.destroying()).isFalse();
        assertThat(retired.isTakedownDue(DEADLINE.minusMillis(1))).isFalse();
        assertThat(retired.isTakedownDue(DEADLINE)).isTrue();
        assertThat(ALIVE.with(RETIRE, true).isTakedownDue(DEADLINE)).isFalse();
    }

    @Test
    void restoredWithdrawsARetirementInEitherOrder() {
        var restored = new ModelRestored(MODEL, RETIRE.version());
        DesiredModel model = ALIVE.with(RETIRE, false).with(restored, false);

        assertThat(model).isEqualTo(ALIVE.with(restored, false).with(RETIRE, false));
        assertThat(model.runState()).isEqualTo(RequestedRunState.RUNNING);
        assertThat(model.isTakedownDue(DEADLINE)).isFalse();
    }

    @Test
    void aTakedownThatHasBegunIsFinal() {
        var restored = new ModelRestored(MODEL, 3);
        var atOnce = new ModelDying(MODEL, 2, false, null, null, null);

        assertThat(ALIVE.with(atOnce, false).with(restored, false).destroying()).isTrue();
        assertThat(ALIVE.with(restored, false).with(atOnce, false).destroying()).isFalse();
        assertThat(ALIVE.with(RETIRE, false)
                        .with(restored, false)
                        .settled(null, true)
                        .destroying())
                .isTrue();
    }

    private static ModelDestroyState life(long sequence, Long retiredVersion) {
        return new ModelDestroyState(sequence, MODEL, false, null, 0, false, retiredVersion);
    }
}
