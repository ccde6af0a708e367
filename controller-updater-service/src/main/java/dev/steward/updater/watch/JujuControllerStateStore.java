package dev.steward.updater.watch;

import dev.steward.events.codec.Json;
import dev.steward.events.value.ControllerUuid;
import dev.steward.runtime.loop.LeaderElection;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import dev.steward.updater.controller.ControllerEntity;
import dev.steward.updater.controller.JujuControllerRepository;
import dev.steward.updater.controller.rules.ControllerState;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * The watchers' access to the database: which controllers to watch, their rows, and the election of the one replica
 * that watches.
 */
@Component
class JujuControllerStateStore {
    /** Thousands of watchers may start at once, and must not take the whole connection pool. */
    private final Semaphore connections = new Semaphore(4, true);

    private final JujuControllerRepository controllers;
    private final TransactionTemplate transactions;
    private final WorkQueue queue;
    private final JdbcClient jdbc;
    private final LeaderElection leadership;

    JujuControllerStateStore(
            JujuControllerRepository controllers,
            TransactionTemplate transactions,
            WorkQueue queue,
            JdbcClient jdbc,
            RuntimeProperties properties) {
        this.controllers = controllers;
        this.transactions = transactions;
        this.queue = queue;
        this.jdbc = jdbc;
        this.leadership = new LeaderElection(jdbc, "watcher", properties.lease());
    }

    /**
     * Takes or renews the leadership. Returns all controllers to watch if this replica is the leader, and otherwise
     * none.
     */
    Set<JujuControllerWatchTarget> assignments() {
        // This runs at each poll, even when idle, and plain SQL is cheaper than JPA.
        return leadership.hold()
                ? jdbc.sql("SELECT id, watched FROM controller WHERE watched > 0")
                        .query((row, _) -> new JujuControllerWatchTarget(row.getString("id"), row.getLong("watched")))
                        .set()
                : Set.of();
    }

    void resign() {
        leadership.resign();
    }

    ControllerEntity read(JujuControllerWatchTarget assignment) throws InterruptedException {
        return withConnectionPermit(
                () -> controllers.findById(assignment.controllerUuid()).orElseThrow());
    }

    /** Stores the state and wakes the reconciler to report it. Returns false if the assignment is no longer valid. */
    boolean store(JujuControllerWatchTarget assignment, ControllerState state) throws InterruptedException {
        return withConnectionPermit(() -> Boolean.TRUE.equals(transactions.execute(_ -> {
            // The queue's row is locked first, as intake does, or the two would deadlock.
            queue.wake(List.of(WorkKey.of(new ControllerUuid(assignment.controllerUuid()))));
            return controllers.updateStateIfLeader(
                            assignment.controllerUuid(), assignment.version(), leadership.holder(), Json.write(state))
                    == 1;
        })));
    }

    private <T> T withConnectionPermit(Supplier<T> call) throws InterruptedException {
        connections.acquire();
        try {
            return call.get();
        } finally {
            connections.release();
        }
    }
}
