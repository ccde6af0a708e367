package dev.steward.provisioner.store;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.provisioner.model.Application;
import dev.steward.provisioner.model.Memory;
import dev.steward.provisioner.model.Stage;
import dev.steward.runtime.store.AgingEntity;
import dev.steward.runtime.work.WorkKey;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;

/** Its id is {@code <model UUID>/<name>}. */
@Entity
@Table(name = "application")
@DynamicUpdate
public class ApplicationEntity extends AgingEntity<Application, Memory> {
    private String modelUuid = "";
    private String name = "";

    // For queries. They follow from the progress, and have the same writer.
    @SuppressWarnings("unused")
    private boolean deployed;

    @SuppressWarnings("unused")
    private boolean finished;

    protected ApplicationEntity() {}

    public ApplicationEntity(String id) {
        super(id, Application.UNKNOWN, Memory.NONE);
        this.modelUuid = id.substring(0, id.indexOf('/'));
        this.name = id.substring(id.indexOf('/') + 1);
    }

    public void remember(Memory memory, boolean released) {
        advance(memory);
        ApplicationStatus report = memory.report();
        deployed = memory.progress().stage() != Stage.ABSENT;
        finished = released || (!deployed && report != null && report.status() == ApplicationStatus.Status.REMOVED);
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
    protected Class<Memory> progressType() {
        return Memory.class;
    }
}
