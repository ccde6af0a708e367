package dev.steward.runtime.store;

import jakarta.persistence.MappedSuperclass;
import java.time.Instant;
import java.util.function.UnaryOperator;

/** A row that may lose its bulk once nothing new has been said about it for the retention. */
@MappedSuperclass
public abstract class AgingEntity<W extends Record, P extends Record> extends StateEntity<W, P> {
    @SuppressWarnings("UnusedVariable") // The repository's query reads it.
    private Instant touched = Instant.now();

    /** For JPA, when it loads a row. */
    protected AgingEntity() {}

    protected AgingEntity(String id, W wanted, P progress) {
        super(id, wanted, progress);
    }

    @Override
    public boolean updateWanted(UnaryOperator<W> change) {
        boolean changed = super.updateWanted(change);
        if (changed) {
            touched = Instant.now();
        }
        return changed;
    }

    /** As {@link #updateWanted}. Whatever stays is looked at again after another retention. */
    public boolean expire(UnaryOperator<W> change) {
        touched = Instant.now();
        return super.updateWanted(change);
    }
}
