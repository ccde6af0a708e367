package dev.steward.provisioner.store;

import dev.steward.provisioner.model.Hosting;
import dev.steward.provisioner.model.Model;
import dev.steward.runtime.store.StateEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

@Entity
@Table(name = "model")
@DynamicUpdate
public class ModelEntity extends StateEntity<Model, Hosting> {
    protected ModelEntity() {}

    public ModelEntity(String uuid) {
        super(uuid, Model.UNKNOWN, Hosting.PENDING);
    }

    @Override
    protected Class<Model> wantedType() {
        return Model.class;
    }

    @Override
    protected Class<Hosting> progressType() {
        return Hosting.class;
    }
}
