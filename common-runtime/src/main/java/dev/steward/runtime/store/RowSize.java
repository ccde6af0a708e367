package dev.steward.runtime.store;

/** The lengths of the documents in one or more rows, and estimates of the heap that work on them takes. */
public record RowSize(long wanted, long progress) {
    /** Intake parses what is wanted, and only carries the progress along. */
    long toStore() {
        return 16 * wanted + 2 * progress;
    }

    /**
     * A run also renders the specification, and reads what Kubernetes made of it. The costliest value is a variable,
     * which the server returns with a record of who owns it.
     *
     * @param values the JSON values in what is wanted
     */
    long toRun(long values) {
        return 20 * wanted + 2000 * values + 40 * progress;
    }

    /** Until a row is loaded, it counts as nothing but short variables. */
    long toRun() {
        return toRun(wanted / 11);
    }
}
