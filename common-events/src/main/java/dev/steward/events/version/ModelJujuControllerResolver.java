package dev.steward.events.version;

import dev.steward.events.input.ModelCreated;
import dev.steward.events.internal.ModelMigrationLock;
import dev.steward.events.value.Controller;
import org.jspecify.annotations.Nullable;

/** Decides which Juju controller a model's agents connect to. */
public final class ModelJujuControllerResolver {
    private ModelJujuControllerResolver() {}

    /**
     * Returns the target of the last successful migration, unless {@code created} gives a controller and names that
     * migration in {@code afterMigration}. Without a migration, it returns the controller in {@code created}.
     */
    public static @Nullable Controller of(@Nullable ModelCreated created, ModelMigrationLock.@Nullable Move move) {
        Controller given = created == null ? null : created.controller();
        if (move == null) {
            return given;
        }
        boolean overridden = created != null && move.migrationId().equals(created.afterMigration());
        return overridden && given != null ? given : move.controller();
    }
}
