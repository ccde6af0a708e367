package dev.steward.minion.migration;

import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.minion.migration.rules.MigrationState;
import dev.steward.runtime.store.ExpiringEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

/** The row of one model, keyed by its UUID, with all of the model's migration attempts. */
@Entity
@Table(name = "model")
@DynamicUpdate
public class MigrationEntity extends ExpiringEntity<DesiredMigration, MigrationState> {
    protected MigrationEntity() {}

    public MigrationEntity(String uuid) {
        super(uuid, DesiredMigration.NONE, MigrationState.NONE);
    }

    @Override
    protected Class<DesiredMigration> wantedType() {
        return DesiredMigration.class;
    }

    @Override
    protected Class<MigrationState> progressType() {
        return MigrationState.class;
    }
}
