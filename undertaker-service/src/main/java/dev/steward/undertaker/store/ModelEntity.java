package dev.steward.undertaker.store;

import dev.steward.events.Message;
import dev.steward.events.value.ControllerUuid;
import dev.steward.events.value.ModelUuid;
import dev.steward.runtime.store.AgingEntity;
import dev.steward.undertaker.model.Model;
import dev.steward.undertaker.model.Progress;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.hibernate.annotations.DynamicUpdate;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "model")
@DynamicUpdate
public class ModelEntity extends AgingEntity<Model, Progress> {
    /** A copy of what is wanted, by which a system model finds the models that it hosts. */
    @SuppressWarnings("UnusedVariable")
    private @Nullable String controller;

    protected ModelEntity() {}

    public ModelEntity(String uuid) {
        super(uuid, Model.UNKNOWN, Progress.NONE);
    }

    public ModelUuid uuid() {
        return new ModelUuid(getId());
    }

    /** Returns whether the message changed anything. */
    public boolean receive(Message message) {
        boolean changed = want(model -> model.with(message));
        controller = wanted().controller().map(ControllerUuid::value).orElse(null);
        return changed;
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
