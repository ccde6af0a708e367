package dev.steward.runtime.store;

import java.util.Optional;

/** Reads rows for a reconciler. Runs may share a row, so none may change the one that it gets. */
public interface EntityReader<E extends StateEntity<?, ?>> {
    /** Reads a row. If the heap has no room for work on it now, the run ends here and the queue repeats it soon. */
    Optional<E> find(String id);

    /**
     * Reads the current state of a row that this run has already found. It needs no more heap, so it never ends the
     * run.
     */
    Optional<E> findAgain(String id);
}
