package dev.steward.runtime.store;

import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import java.util.function.UnaryOperator;

/** A row whose large parts may be dropped once no event has changed it for the retention period. */
@MappedSuperclass
public abstract class ExpiringEntity<W extends Record, P extends Record> extends StateEntity<W, P> {
    private Instant touched = Instant.now();

    /** JPA calls this when it loads a row. */
    protected ExpiringEntity() {}

    protected ExpiringEntity(String id, W wanted, P progress) {
        super(id, wanted, progress);
    }

    /** Returns when the row's current retention period began. */
    public Instant touched() {
        return touched;
    }

    @Override
    public boolean updateWanted(UnaryOperator<W> change) {
        return updateWanted(change, Instant.now());
    }

    /** Applies the change and returns whether it had an effect. If so, a new retention period begins. */
    public boolean updateWanted(UnaryOperator<W> change, Instant now) {
        boolean changed = super.updateWanted(change);
        if (changed) {
            touched = now;
        }
        return changed;
    }

    /** Applies the change and returns whether it had an effect. Either way, a new retention period begins. */
    public boolean expire(UnaryOperator<W> change, Instant now) {
        touched = now;
        return super.updateWanted(change);
    }
}
