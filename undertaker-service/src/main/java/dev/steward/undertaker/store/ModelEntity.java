package dev.steward.undertaker.store;

import dev.steward.runtime.store.StateEntity;
import dev.steward.undertaker.model.Model;
import dev.steward.undertaker.model.Progress;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

@Entity
@Table(name = "model")
@DynamicUpdate
public class ModelEntity extends StateEntity<Model, Progress> {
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
