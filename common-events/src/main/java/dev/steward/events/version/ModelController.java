package dev.steward.events.version;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelLock;
import dev.steward.events.value.Controller;
import org.jspecify.annotations.Nullable;

/** Settles which controller a model's agents belong to. */
public final class ModelController {
    private ModelController() {}

    /** A migration's target stands until the sender gives another controller and names that migration. */
    public static @Nullable Controller of(@Nullable ModelCreated created, ModelLock.@Nullable Move move) {
        Controller given = created == null ? null : created.controller();
        if (move == null) {
            return given;
        }
        boolean overridden = created != null && move.migrationId().equals(created.afterMigration());
        return overridden && given != null ? given : move.controller();
    }
}
