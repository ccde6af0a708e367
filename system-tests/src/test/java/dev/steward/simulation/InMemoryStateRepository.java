package dev.steward.simulation;

import dev.steward.runtime.store.DatabaseRowHeapEstimate;
import dev.steward.runtime.store.EntityReader;
import dev.steward.runtime.store.ReconcileStateRepository;
import dev.steward.runtime.store.StateEntity;
import java.util.List;
import java.util.Optional;

/** A table whose rows hold a desired state and a progress. The simulation has no limit on memory. */
class InMemoryStateRepository<E extends StateEntity<?, ?>> extends InMemoryRepository<E>
        implements ReconcileStateRepository<E>, EntityReader<E> {

    InMemoryStateRepository(InMemoryDatabase database) {
        super(database);
    }

    @Override
    public DatabaseRowHeapEstimate measure(String[] ids) {
        return new DatabaseRowHeapEstimate(0, 0);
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
