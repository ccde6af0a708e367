package dev.steward.undertaker.model;

import dev.steward.events.Message;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import dev.steward.runtime.store.ExpiringEntity;
import dev.steward.undertaker.model.rules.LatestModelEvents;
import dev.steward.undertaker.model.rules.ModelLifecycleState;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "model")
@DynamicUpdate
public class ModelEntity extends ExpiringEntity<LatestModelEvents, ModelLifecycleState> {
    /** The model's controller, copied from the events so that a system model can find the models that it hosts. */
    @SuppressWarnings("UnusedVariable")
    private @Nullable String controller;

    /** The model's volumes, copied from the state so that a change to a volume can find its model. */
    @ElementCollection
    @CollectionTable(name = "model_volume", joinColumns = @JoinColumn(name = "model"))
    @Column(name = "name", nullable = false)
    private Set<String> volumes = new HashSet<>();

    protected ModelEntity() {}

    public ModelEntity(String uuid) {
        super(uuid, LatestModelEvents.UNKNOWN, ModelLifecycleState.INITIAL);
    }

    public ModelUuid uuid() {
        return new ModelUuid(getId());
    }

    /** Returns the events, with the {@code created} that names the namespace in which the model was found. */
    public LatestModelEvents events() {
        return wanted().withDefinitionFor(progress().namespace());
    }

    /** Returns whether the message changed anything. */
    public boolean receive(Message message, Instant now) {
        boolean changed = updateWanted(events -> events.with(message), now);
        controller = wanted().controller().map(ControllerUuid::value).orElse(null);
        return changed;
    }

    @Override
    public void setProgress(ModelLifecycleState next) {
        Set<String> seen = next.volumes();
        if (!seen.equals(progress().volumes())) {
            volumes.retainAll(seen);
            volumes.addAll(seen);
        }
        super.setProgress(next);
    }

    @Override
    protected Class<LatestModelEvents> wantedType() {
        return LatestModelEvents.class;
    }

    @Override
    protected Class<ModelLifecycleState> progressType() {
        return ModelLifecycleState.class;
    }
}
