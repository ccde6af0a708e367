package dev.steward.simulation;

import dev.steward.runtime.store.ExpiringEntity;
import dev.steward.runtime.store.ExpiringEntityRepository;
import java.time.Instant;
import java.util.List;

/** A table whose rows expire after the retention. */
class InMemoryExpiringRepository<E extends ExpiringEntity<?, ?>> extends InMemoryStateRepository<E>
        implements ExpiringEntityRepository<E> {

    InMemoryExpiringRepository(InMemoryDatabase database) {
        super(database);
    }

    @Override
    public List<E> findTop10ByTouchedBefore(Instant time) {
        return select(row -> row.touched().isBefore(time)).limit(10).toList();
    }
}
