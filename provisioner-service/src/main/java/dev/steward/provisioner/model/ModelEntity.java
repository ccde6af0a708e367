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

    /** Returns the desired model, with what its run has settled. */
    public DesiredModel desired() {
        NamespaceStatus status = progress();
        return wanted().settled(status.name(), status.takedownBegun());
    }

    /** Returns whether the model counts among the {@link LivingModels}. */
    public boolean isLiving() {
        return !wanted().released();
    }

    /** Returns whether the application has to wait for the model's run, which settles the namespace and its guard rails, and then wakes it. */
    public boolean mustRunBeforeApplication(boolean isNewApplication) {
        NamespaceStatus status = progress();
        return status.awaitsName(wanted()) || (isNewApplication && status.awaitsRun(desired()));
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
