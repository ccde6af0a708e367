package dev.steward.undertaker.store;

import dev.steward.events.Message;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import dev.steward.runtime.store.AgingEntity;
import dev.steward.undertaker.model.Model;
import dev.steward.undertaker.model.Progress;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.Table;
import java.util.HashSet;
import java.util.Set;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "model")
@DynamicUpdate
public class ModelEntity extends AgingEntity<Model, Progress> {
    /** A copy of what is wanted, by which a system model finds the models that it hosts. */
    @SuppressWarnings("UnusedVariable")
    private @Nullable String controller;

    /** A copy from the progress, by which a change to a volume finds its model. */
    @ElementCollection
    @CollectionTable(name = "model_volume", joinColumns = @JoinColumn(name = "model"))
    @Column(name = "name", nullable = false)
    private Set<String> volumes = new HashSet<>();

    protected ModelEntity() {}

    public ModelEntity(String uuid) {
        super(uuid, Model.UNKNOWN, Progress.NONE);
    }

    public ModelUuid uuid() {
        return new ModelUuid(getId());
    }

    /** Returns whether the message changed anything. */
    public boolean receive(Message message) {
        boolean changed = updateWanted(model -> model.with(message));
        controller = wanted().controller().map(ControllerUuid::value).orElse(null);
        return changed;
    }

    @Override
    public void setProgress(Progress next) {
        Set<String> seen = next.volumes();
        if (!seen.equals(progress().volumes())) {
            volumes.retainAll(seen);
            volumes.addAll(seen);
        }
        super.setProgress(next);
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
