package dev.steward.events.input;

import dev.steward.events.check.Require;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model exists and needs its namespace. Send it again to change the controller.
 *
 * @param version The highest version in the model's created lane wins.
 * @param name Names the namespace. It never changes.
 * @param isSystem Marks a controller's own model. It never changes.
 * @param controller The controller to which the model's agents connect.
 * @param afterMigration To change the controller after a successful migration, give that migration's id here.
 */
public record ModelCreated(
        ModelUuid modelUuid,
        long version,
        ModelName name,
        boolean isSystem,
        @Nullable Controller controller,
        @Nullable MigrationId afterMigration)
        implements ModelEvent {
    public ModelCreated {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        Require.present("name", name);
    }

    /** Returns {@code name} or {@code isSystem} if the other event differs in that field. Neither may change. */
    public Optional<String> conflictingFixedField(ModelCreated other) {
        if (!name.equals(other.name)) {
            return Optional.of("name");
        }
        return isSystem == other.isSystem ? Optional.empty() : Optional.of("isSystem");
    }

    public ModelCreated withName(ModelName other) {
        return new ModelCreated(modelUuid, version, other, isSystem, controller, afterMigration);
    }
}
