package dev.steward.events.input;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.steward.events.check.Require;
import dev.steward.events.spec.GuardRails;
import dev.steward.events.value.ClusterName;
import dev.steward.events.value.Controller;
import dev.steward.events.value.MigrationId;
import dev.steward.events.value.ModelName;
import dev.steward.events.value.ModelUuid;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A model exists and needs its namespace. Send it again to change the controller or the guard rails.
 *
 * @param version The highest version in the model's created lane wins.
 * @param name Names the namespace. It never changes.
 * @param isSystem Marks a controller's own model. It never changes.
 * @param controller The controller to which the model's agents connect.
 * @param afterMigration To change the controller after a successful migration, give that migration's id here.
 * @param cluster The name of one of the operator's clusters, by default {@code default}. It never changes.
 * @param guardRails In JSON, its fields are at the same level as the event's own.
 */
public record ModelCreated(
        ModelUuid modelUuid,
        long version,
        ModelName name,
        boolean isSystem,
        @Nullable Controller controller,
        @Nullable MigrationId afterMigration,
        @Nullable ClusterName cluster,
        @JsonUnwrapped GuardRails guardRails)
        implements ModelEvent {
    public ModelCreated {
        Require.uuidAndVersion("modelUuid", modelUuid, version);
        Require.present("name", name);
        Require.present("guardRails", guardRails);
        // An event that names the default cluster equals one that names none.
        cluster = ClusterName.DEFAULT.equals(cluster) ? null : cluster;
    }

    /** Makes a model in the default cluster, with no guard rails but the operator's default for the network. */
    public ModelCreated(
            ModelUuid modelUuid,
            long version,
            ModelName name,
            boolean isSystem,
            @Nullable Controller controller,
            @Nullable MigrationId afterMigration) {
        this(modelUuid, version, name, isSystem, controller, afterMigration, null, GuardRails.NONE);
    }

    public ClusterName clusterOrDefault() {
        return Objects.requireNonNullElse(cluster, ClusterName.DEFAULT);
    }

    /** Returns {@code name}, {@code cluster} or {@code isSystem} if the other event differs in that field. None may change. */
    public Optional<String> conflictingFixedField(ModelCreated other) {
        if (!name.equals(other.name)) {
            return Optional.of("name");
        }
        if (!Objects.equals(cluster, other.cluster)) {
            return Optional.of("cluster");
        }
        return isSystem == other.isSystem ? Optional.empty() : Optional.of("isSystem");
    }

    public ModelCreated withName(ModelName other) {
        return new ModelCreated(modelUuid, version, other, isSystem, controller, afterMigration, cluster, guardRails);
    }
}
