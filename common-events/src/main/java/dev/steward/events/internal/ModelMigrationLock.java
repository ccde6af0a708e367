package dev.steward.events.internal;

import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelUuid;
import org.jspecify.annotations.Nullable;

/**
 * The migration minion's message to the other services. It says whether a migration has locked or moved a model.
 *
 * @param epoch The other services acknowledge the lock by repeating this.
 * @param locked No new work on the model may start.
 * @param move The successful migration that has the highest version.
 */
public record ModelMigrationLock(
        long sequence,
        ModelUuid modelUuid,
        long epoch,
        boolean locked,
        @Nullable Move move) implements InterServiceMessage {
    /** The controller that a migration has given the model. */
    public record Move(MigrationId migrationId, long version, Controller controller) {}

    @Override
    public ModelMigrationLock withSequence(long sequence) {
        return new ModelMigrationLock(sequence, modelUuid, epoch, locked, move);
    }
}
