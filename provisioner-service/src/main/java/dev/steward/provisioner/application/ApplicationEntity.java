package dev.steward.provisioner.application;

import dev.steward.events.report.ApplicationStatus;
import dev.steward.events.value.ApplicationName;
import dev.steward.provisioner.application.rules.ApplicationStage;
import dev.steward.provisioner.application.rules.ApplicationState;
import dev.steward.provisioner.application.rules.LatestApplicationEvents;
import dev.steward.runtime.store.ExpiringEntity;
import dev.steward.runtime.work.WorkKey;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

/** The row of one application. Its id is {@code <model UUID>/<name>}. */
@Entity
@Table(name = "application")
@DynamicUpdate
public class ApplicationEntity extends ExpiringEntity<LatestApplicationEvents, ApplicationState> {
    private String modelUuid = "";
    private String name = "";

    // These columns exist for queries. They follow from the progress, and are written together with it.
    private boolean deployed;
    private boolean finished;

    private boolean hasAgent = true;
    private @Nullable String suspendedFor;

    protected ApplicationEntity() {}

    public ApplicationEntity(String id) {
        super(id, LatestApplicationEvents.UNKNOWN, ApplicationState.NONE);
        this.modelUuid = id.substring(0, id.indexOf('/'));
        this.name = id.substring(id.indexOf('/') + 1);
    }

    public void storeState(ApplicationState state, boolean withAgent, boolean released) {
        hasAgent = withAgent;
        suspendedFor = state.suspendedFor();
        setProgress(state);
        ApplicationStatus report = state.report();
        deployed = state.progress().stage() != ApplicationStage.ABSENT;
        finished = released || (!deployed && report != null && report.status() == ApplicationStatus.Status.REMOVED);
    }

    public boolean isDeployed() {
        return deployed;
    }

    /** Returns whether the application was removed or released, so that a resync need not wake it. */
    public boolean isFinished() {
        return finished;
    }

    public boolean hasAgent() {
        return hasAgent;
    }

    public @Nullable String suspendedFor() {
        return suspendedFor;
    }

    public WorkKey key() {
        return new WorkKey(modelUuid, name);
    }

    public ApplicationName name() {
        return new ApplicationName(name);
    }

    @Override
    protected Class<LatestApplicationEvents> wantedType() {
        return LatestApplicationEvents.class;
    }

    @Override
    protected Class<ApplicationState> progressType() {
        return ApplicationState.class;
    }
}
