package dev.steward.simulation;

import dev.steward.runtime.store.EntityReader;
import dev.steward.runtime.store.RowMemoryEstimate;
import dev.steward.runtime.store.StateEntity;
import dev.steward.runtime.store.StateRepository;
import java.util.List;
import java.util.Optional;

/** A table whose rows hold a desired state and a progress. The simulation has no limit on memory. */
class InMemoryStateRepository<E extends StateEntity<?, ?>> extends InMemoryRepository<E>
        implements StateRepository<E>, EntityReader<E> {

    InMemoryStateRepository(InMemoryDatabase database) {
        super(database);
    }

    @Override
    public RowMemoryEstimate measure(String[] ids) {
        return new RowMemoryEstimate(0, 0);
    }

    @Override
    public List<E> findSmallAmong(String[] ids) {
        return findAmong(ids);
    }

    @Override
    public Optional<E> find(String id) {
        return findById(id);
    }

    @Override
    public Optional<E> findAgain(String id) {
        return findById(id);
    }
}
