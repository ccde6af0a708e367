package dev.steward.runtime.store;

import static java.util.stream.Collectors.toMap;

import java.util.Map;
import java.util.Optional;

/** Reads rows for runs, with one query for all that ask at the same time. They may share a row, so none may change it. */
public final class Rows<E extends StateEntity<?, ?>> {
    private final StateRepository<E> repository;
    private final Combiner<String, Map<String, E>> smallRows;

    public Rows(StateRepository<E> repository) {
        this.repository = repository;
        this.smallRows = new Combiner<>(ids -> repository.findSmallAmong(ids.toArray(String[]::new)).stream()
                .collect(toMap(KeyedEntity::getId, row -> row)));
    }

    /** If the heap has no room for work on this row now, the run ends here and the queue repeats it soon. */
    public Optional<E> find(String id) {
        E small = smallRows.call(id).get(id);
        if (small != null) {
            MemoryAllowance.take(small.heapToRun());
            return Optional.of(small);
        }
        RowSize size = repository.measure(new String[] {id});
        MemoryAllowance.take(size.toRun());
        return size.wanted() == 0 ? Optional.empty() : repository.findById(id);
    }

    /** Reads a row that this run has had room for already, and so never ends the run. */
    public Optional<E> findAgain(String id) {
        return Optional.ofNullable(smallRows.call(id).get(id)).or(() -> repository.findById(id));
    }
}
