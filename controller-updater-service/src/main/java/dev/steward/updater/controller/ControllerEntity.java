package dev.steward.updater.controller;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.runtime.store.StateEntity;
import dev.steward.updater.controller.rules.ControllerState;
import dev.steward.updater.controller.rules.DesiredJujuController;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.function.UnaryOperator;
import org.hibernate.annotations.DynamicUpdate;

/** The row of one external controller, keyed by its UUID. */
@Entity
@Table(name = "controller")
@DynamicUpdate
public class ControllerEntity extends StateEntity<DesiredJujuController, ControllerState> {
    /** The version of the event to watch the controller by, or 0 if the controller is removed. */
    @SuppressWarnings("UnusedVariable") // The repository's queries read it.
    private long watched;

    protected ControllerEntity() {}

    public ControllerEntity(String uuid) {
        super(uuid, DesiredJujuController.NONE, ControllerState.NONE);
    }

    @Override
    public boolean updateWanted(UnaryOperator<DesiredJujuController> change) {
        boolean changed = super.updateWanted(change);
        watched = wanted().toWatch().map(ExternalControllerAdded::version).orElse(0L);
        return changed;
    }

    @Override
    protected Class<DesiredJujuController> wantedType() {
        return DesiredJujuController.class;
    }

    @Override
    protected Class<ControllerState> progressType() {
        return ControllerState.class;
    }
}
