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

    /** Returns the desired model, with the name that has been settled for it. */
    public DesiredModel desired() {
        return wanted().named(progress().name());
    }

    /** Returns whether the application has to wait for the model's run, which settles the namespace and then wakes it. */
    public boolean mustRunBeforeApplication(boolean isNewApplication) {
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
