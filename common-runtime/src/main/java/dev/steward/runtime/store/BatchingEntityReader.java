package dev.steward.runtime.store;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.Optional;

/** Reads rows with one query for all runs that ask at the same time. */
public final class BatchingEntityReader<E extends StateEntity<?, ?>> implements EntityReader<E> {
    private final ReconcileStateRepository<E> repository;
    private final DatabaseCallBatcher<String, Map<String, E>> smallRows;

    public BatchingEntityReader(ReconcileStateRepository<E> repository) {
        this.repository = repository;
        this.smallRows = new DatabaseCallBatcher<>(ids -> repository.findSmallAmong(ids.toArray(String[]::new)).stream()
                .collect(toMap(KeyedEntity::getId, row -> row)));
    }

    @Override
    public Optional<E> find(String id) {
        E small = smallRows.call(id).get(id);
        if (small != null) {
            TaskHeapLimit.take(small.heapToRun());
            return Optional.of(small);
        }
        DatabaseRowHeapEstimate size = repository.measure(new String[] {id});
        TaskHeapLimit.take(size.toRun());
        return size.wanted() == 0 ? Optional.empty() : repository.findById(id);
    }

    @Override
    public Optional<E> findAgain(String id) {
        return Optional.ofNullable(smallRows.call(id).get(id)).or(() -> repository.findById(id));
    }
}
