package dev.steward.runtime.store;

/** The lengths of the JSON columns of one or more rows, with estimates of the heap that work on them takes. */
public record DatabaseRowHeapEstimate(long wanted, long progress) {
    /** Returns the bytes that intake needs. It parses {@code wanted}, but keeps {@code progress} as text. */
    long toStore() {
        return 16 * wanted + 2 * progress;
    }

    /**
     * Returns the bytes that a run needs. A run also renders the specification and reads the resulting objects. The
     * costliest JSON value is an environment variable, because Kubernetes returns each with an entry in {@code
     * managedFields}.
     *
     * @param values the number of JSON values in {@code wanted}
     */
    long toRun(long values) {
        return 20 * wanted + 2000 * values + 40 * progress;
    }

    /** Returns the bytes that a run needs in the worst case, in which {@code wanted} holds only short variables. */
    long toRun() {
        return toRun(wanted / 11);
    }
}
