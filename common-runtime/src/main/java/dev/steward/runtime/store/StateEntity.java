package dev.steward.runtime.store;

import dev.steward.events.codec.Json;
import jakarta.persistence.MappedSuperclass;
import java.util.function.UnaryOperator;

/**
 * A row of two JSON documents with one writer each: intake writes what is wanted, and the key's runner writes its
 * progress. Mark the entity {@code @DynamicUpdate}, or one would overwrite the other's column.
 */
@MappedSuperclass
public abstract class StateEntity<W extends Record, P extends Record> extends KeyedEntity {
    private String wanted = "";
    private String progress = "";

    /** For JPA, when it loads a row. */
    protected StateEntity() {}

    protected StateEntity(String id, W wanted, P progress) {
        super(id);
        this.wanted = Json.write(wanted);
        this.progress = Json.write(progress);
    }

    protected abstract Class<W> wantedType();

    protected abstract Class<P> progressType();

    public W wanted() {
        return Json.read(wanted, wantedType());
    }

    public P progress() {
        return Json.read(progress, progressType());
    }

    /** Returns whether that changed anything. */
    public boolean want(UnaryOperator<W> change) {
        String before = wanted;
        wanted = Json.write(change.apply(wanted()));
        return !wanted.equals(before);
    }

    public void advance(P next) {
        progress = Json.write(next);
    }
}
