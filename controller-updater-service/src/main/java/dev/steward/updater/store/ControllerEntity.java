package dev.steward.updater.store;

import dev.steward.events.input.ExternalControllerAdded;
import dev.steward.runtime.store.StateEntity;
import dev.steward.updater.model.Contact;
import dev.steward.updater.model.Peer;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.function.UnaryOperator;
import org.hibernate.annotations.DynamicUpdate;

@Entity
@Table(name = "controller")
@DynamicUpdate
public class ControllerEntity extends StateEntity<Peer, Contact> {
    @SuppressWarnings("UnusedVariable") // The repository's queries read it.
    private long watched;

    protected ControllerEntity() {}

    public ControllerEntity(String uuid) {
        super(uuid, Peer.UNKNOWN, Contact.NONE);
    }

    @Override
    public boolean updateWanted(UnaryOperator<Peer> change) {
        boolean changed = super.updateWanted(change);
        watched = wanted().standing().map(ExternalControllerAdded::version).orElse(0L);
        return changed;
    }

    @Override
    protected Class<Peer> wantedType() {
        return Peer.class;
    }

    @Override
    protected Class<Contact> progressType() {
        return Contact.class;
    }
}
