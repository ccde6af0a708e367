package dev.steward.simulation;

import java.util.ArrayList;
import java.util.List;

/** One service's tables. Transactions take no time, so none overlaps another. */
final class InMemoryDatabase {
    final Simulation simulation;
    private final List<InMemoryRepository<?>> tables = new ArrayList<>();
    private boolean isInTransaction;

    InMemoryDatabase(Simulation simulation) {
        this.simulation = simulation;
    }

    void add(InMemoryRepository<?> table) {
        tables.add(table);
    }

    void inTransaction(Runnable work) {
        isInTransaction = true;
        work.run();
        isInTransaction = false;
        tables.forEach(InMemoryRepository::commit);
    }

    boolean isInTransaction() {
        return isInTransaction;
    }

    void backUp() {
        tables.forEach(InMemoryRepository::backUp);
    }

    void restore() {
        tables.forEach(InMemoryRepository::restore);
    }
}
