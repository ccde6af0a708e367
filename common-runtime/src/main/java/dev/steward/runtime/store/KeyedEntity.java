package dev.steward.runtime.store;

import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.PostPersist;
import jakarta.persistence.Transient;
import org.springframework.data.domain.Persistable;

/** A row whose id comes from an event. It knows whether it is new, so saving one costs no extra query. */
@MappedSuperclass
public abstract class KeyedEntity implements Persistable<String> {
    @Id
    private String id = "";

    @Transient
    private boolean unsaved;

    /** JPA calls this when it loads a row. */
    protected KeyedEntity() {}

    protected KeyedEntity(String id) {
        this.id = id;
        this.unsaved = true;
    }

    @Override
    public String getId() {
        return id;
    }

    @Override
    public boolean isNew() {
        return unsaved;
    }

    @PostPersist
    void stored() {
        unsaved = false;
    }
}
