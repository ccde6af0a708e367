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

    /** Returns what is wanted, under the name that the model goes by. */
    public DesiredModel desired() {
        return wanted().named(progress().name());
    }

    /** Returns whether the model's own run must come before its application's, which it then wakes. */
    public boolean holdsBack(boolean isNewApplication) {
        NamespaceStatus status = progress();
        return status.awaitsName(wanted())
                || (isNewApplication
                        && status.isUnknown()
                        && NamespaceStatus.wantedBy(wanted()).isPresent());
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
