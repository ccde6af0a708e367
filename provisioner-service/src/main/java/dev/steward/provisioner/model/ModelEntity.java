package dev.steward.provisioner.model;

import dev.steward.provisioner.model.rules.DesiredModel;
import dev.steward.provisioner.model.rules.NamespaceStatus;
import dev.steward.runtime.store.StateEntity;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

@Entity
@Table(name = "model")
@DynamicUpdate
public class ModelEntity extends StateEntity<DesiredModel, NamespaceStatus> {
    protected ModelEntity() {}

    public ModelEntity(String uuid) {
        super(uuid, DesiredModel.UNKNOWN, NamespaceStatus.PENDING);
    }

    @Override
    protected Class<DesiredModel> wantedType() {
        return DesiredModel.class;
    }

    @Override
    protected Class<NamespaceStatus> progressType() {
        return NamespaceStatus.class;
    }
}
