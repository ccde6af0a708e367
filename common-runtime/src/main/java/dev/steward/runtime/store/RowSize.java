package dev.steward.runtime.store;

/** The lengths of the documents in one or more rows, and estimates of the heap that work on them takes. */
public record RowSize(long wanted, long progress) {
    /** Intake parses what is wanted, and only carries the progress along. */
    long toStore() {
        return 16 * wanted + 2 * progress;
    }

    /**
     * A run also renders the specification, and reads what Kubernetes made of it. The factor is that of the densest
     * case, a list of short variables, of which the server returns each with a record of who owns it.
     */
    long toRun() {
        return 200 * wanted + 40 * progress;
    }
}
