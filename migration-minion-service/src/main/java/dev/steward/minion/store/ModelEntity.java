package dev.steward.minion.store;

import dev.steward.minion.model.Model;
import dev.steward.minion.model.Progress;
import dev.steward.runtime.store.AgingEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

@Entity
@Table(name = "model")
@DynamicUpdate
public class ModelEntity extends AgingEntity<Model, Progress> {
    protected ModelEntity() {}

    public ModelEntity(String uuid) {
        super(uuid, Model.UNKNOWN, Progress.NONE);
    }

    @Override
    protected Class<Model> wantedType() {
        return Model.class;
    }

    @Override
    protected Class<Progress> progressType() {
        return Progress.class;
    }
}
