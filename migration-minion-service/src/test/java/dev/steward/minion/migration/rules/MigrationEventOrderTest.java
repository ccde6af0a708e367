package dev.steward.minion.migration.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.steward.events.InvalidEventException;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.internal.ModelWorkloads;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.Phase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The minion and the agents that run by themselves must act on the same events, whichever they read first. */
class MigrationEventOrderTest {
    private static final ModelName SHOP = new ModelName("shop");
    private static final ModelName OTHER = new ModelName("other");

    @Test
    void secretsAreLookedForUnderEachNameUntilTheProvisionerSaysWhichIsTheModels() {
        DesiredMigration desired = DesiredMigration.NONE
                .with(new ModelCreated(MigrationFixture.MODEL, 1, OTHER, false, null, null))
                .with(new ModelCreated(MigrationFixture.MODEL, 5, SHOP, false, MigrationFixture.TARGET, null));
        DesiredMigration withNamespace = desired.with(new ModelWorkloads(
                1,
                MigrationFixture.MODEL,
                ModelWorkloads.Namespace.READY,
                "",
                List.of(),
                List.of(),
                false,
                0,
                SHOP,
                null,
                null));

        assertThat(desired.namespaces()).containsExactly(OTHER, SHOP);
        assertThat(withNamespace.namespaces()).containsExactly(SHOP);
        assertThat(withNamespace.created().controller()).isEqualTo(MigrationFixture.TARGET);
    }

    @Test
    void eventsOfOneVersionLeadToOneControllerInEitherOrder() {
        MigrationPhaseChanged success = MigrationFixture.phase("1", 5, Phase.SUCCESS);
        var elsewhere = new MigrationPhaseChanged(
                MigrationFixture.MODEL,
                5,
                success.migrationId(),
                Phase.SUCCESS,
                MigrationFixture.controller("192.0.2.2"),
                List.of());

        for (MigrationPhaseChanged rival : List.of(elsewhere, MigrationFixture.phase("1", 5, Phase.ABORT))) {
            assertThat(moveAfter(success, rival)).isNotNull().isEqualTo(moveAfter(rival, success));
        }
    }

    private static ModelMigrationLock.Move moveAfter(MigrationPhaseChanged first, MigrationPhaseChanged second) {
        DesiredMigration desired = DesiredMigration.NONE.with(first);
        try {
            return desired.with(second).lastMove(MigrationState.NONE);
        } catch (InvalidEventException _) {
            return desired.lastMove(MigrationState.NONE);
        }
    }
}
