package dev.steward.minion.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.InvalidEventException;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Phase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The minion and the agents that run by themselves must act on the same events, whichever they read first. */
class AgreementTest {
    private static final ModelName SHOP = new ModelName("shop");
    private static final ModelName OTHER = new ModelName("other");

    @Test
    void secretsAreLookedForUnderEachNameUntilTheProvisionerSaysWhichIsTheModels() {
        Model model = Model.UNKNOWN
                .with(new ModelCreated(Rehearsal.MODEL, 1, OTHER, false, null, null))
                .with(new ModelCreated(Rehearsal.MODEL, 5, SHOP, false, Rehearsal.TARGET, null));
        Model told = model.with(new ModelWorkloads(
                1, Rehearsal.MODEL, ModelWorkloads.Namespace.READY, "", List.of(), List.of(), false, 0, SHOP));

        assertThat(model.namespaces()).containsExactly(OTHER, SHOP);
        assertThat(told.namespaces()).containsExactly(SHOP);
        assertThat(told.created().controller()).isEqualTo(Rehearsal.TARGET);
    }

    @Test
    void eventsOfOneVersionLeadToOneControllerInEitherOrder() {
        MigrationPhaseChanged success = Rehearsal.phase("1", 5, Phase.SUCCESS);
        var elsewhere = new MigrationPhaseChanged(
                Rehearsal.MODEL, 5, success.migrationId(), Phase.SUCCESS, Rehearsal.controller("192.0.2.2"), List.of());

        for (MigrationPhaseChanged rival : List.of(elsewhere, Rehearsal.phase("1", 5, Phase.ABORT))) {
            assertThat(moveAfter(success, rival)).isNotNull().isEqualTo(moveAfter(rival, success));
        }
    }

    private static ModelLock.Move moveAfter(MigrationPhaseChanged first, MigrationPhaseChanged second) {
        Model model = Model.UNKNOWN.with(first);
        try {
            return model.with(second).move(Progress.NONE);
        } catch (InvalidEventException _) {
            return model.move(Progress.NONE);
        }
    }
}
