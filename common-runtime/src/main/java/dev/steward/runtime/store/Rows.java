package dev.steward.runtime.store;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads rows for runs, with one query for all that ask at the same time. They may share a row, so none may change it. */
public final class Rows<E extends KeyedEntity> {
    private final Combiner<String, Map<String, E>> reads;

    public Rows(KeyedRepository<E> repository) {
        reads = new Combiner<>(ids -> repository.findByIds(Set.copyOf(ids)));
    }

    public Optional<E> find(String id) {
        return Optional.ofNullable(reads.call(id).get(id));
    }
}
