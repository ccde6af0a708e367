package dev.steward.provisioner.store;

import dev.steward.events.value.ApplicationName;
import dev.steward.provisioner.model.Application;
import dev.steward.provisioner.model.ApplicationProgress;
import dev.steward.runtime.store.StateEntity;
import dev.steward.runtime.work.WorkKey;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

/** Its id is {@code <model UUID>/<name>}. */
@Entity
@Table(name = "application")
@DynamicUpdate
public class ApplicationEntity extends StateEntity<Application, ApplicationProgress> {
    private String modelUuid = "";
    private String name = "";

    protected ApplicationEntity() {}

    public ApplicationEntity(String id) {
        super(id, Application.UNKNOWN, ApplicationProgress.NONE);
        this.modelUuid = id.substring(0, id.indexOf('/'));
        this.name = id.substring(id.indexOf('/') + 1);
    }

    public WorkKey key() {
        return new WorkKey(modelUuid, name);
    }

    public ApplicationName name() {
        return new ApplicationName(name);
    }

    @Override
    protected Class<Application> wantedType() {
        return Application.class;
    }

    @Override
    protected Class<ApplicationProgress> progressType() {
        return ApplicationProgress.class;
    }
}
