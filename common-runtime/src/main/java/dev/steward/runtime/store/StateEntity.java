package dev.steward.runtime.store;

import dev.steward.events.codec.Json;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.Transient;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A row with two JSON columns that each have one writer. Intake writes {@code wanted}, and the key's run writes {@code
 * progress}. Mark the entity {@code @DynamicUpdate}, or each writer would overwrite the other's column.
 */
@MappedSuperclass
public abstract class StateEntity<W extends Record, P extends Record> extends KeyedEntity {
    private String wanted = "";
    private String progress = "";

    @Transient
    private volatile @Nullable W parsed;

    /** JPA calls this when it loads a row. */
    protected StateEntity() {}

    protected StateEntity(String id, W wanted, P progress) {
        super(id);
        this.wanted = Json.write(wanted);
        this.parsed = wanted;
        this.progress = Json.write(progress);
    }

    protected abstract Class<W> wantedType();

    protected abstract Class<P> progressType();

    public W wanted() {
        W known = parsed;
        if (known == null) {
            known = Json.read(wanted, wantedType());
            parsed = known;
        }
        return known;
    }

    public P progress() {
        return Json.read(progress, progressType());
    }

    /** Applies the change, and returns whether it had an effect. */
    public boolean updateWanted(UnaryOperator<W> change) {
        W before = wanted();
        W after = change.apply(before);
        if (after.equals(before)) {
            return false;
        }
        wanted = Json.write(after);
        parsed = after;
        return true;
    }

    public void setProgress(P next) {
        progress = Json.write(next);
    }

    long heapToRun() {
        long values = wanted.chars().filter(letter -> letter == ',').count();
        return new DatabaseRowHeapEstimate(wanted.length(), progress.length()).toRun(values);
    }
}
