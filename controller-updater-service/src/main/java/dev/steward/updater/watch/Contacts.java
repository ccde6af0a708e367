package dev.steward.updater.watch;

import dev.steward.events.codec.Json;
import dev.steward.events.value.ControllerUuid;
import dev.steward.runtime.loop.LeaderElection;
import dev.steward.runtime.settings.RuntimeProperties;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import dev.steward.updater.model.Contact;
import dev.steward.updater.store.ControllerEntity;
import dev.steward.updater.store.ControllerRepository;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Where followers read a controller's details and leave what they have learnt. */
@Component
class Contacts {
    /** Thousands of followers may start at once, and must leave the runtime some of the pool. */
    private final Semaphore connections = new Semaphore(4, true);

    private final ControllerRepository controllers;
    private final TransactionTemplate transactions;
    private final WorkQueue queue;
    private final JdbcClient jdbc;
    private final LeaderElection leadership;

    Contacts(
            ControllerRepository controllers,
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

    /** What this replica is to watch: everything if it holds the role, which this renews, and otherwise nothing. */
    Set<Watched> assigned() {
        // Plain SQL is cheaper than JPA, and this runs at each poll, also when idle.
        return leadership.hold()
                ? jdbc.sql("SELECT id, watched FROM controller WHERE watched > 0")
                        .query((row, _) -> new Watched(row.getString("id"), row.getLong("watched")))
                        .set()
                : Set.of();
    }

    void resign() {
        leadership.resign();
    }

    ControllerEntity read(Watched watched) throws InterruptedException {
        return inTurn(() -> controllers.findById(watched.id()).orElseThrow());
    }

    /** Stores the contact and has it reported. False if the follower has no right to that any more. */
    boolean store(Watched watched, Contact contact) throws InterruptedException {
        return inTurn(() -> Boolean.TRUE.equals(transactions.execute(_ -> {
            // The queue's row is locked first, as intake does, or the two would deadlock.
            queue.wake(List.of(WorkKey.of(new ControllerUuid(watched.id()))));
            return controllers.advanceFenced(watched.id(), watched.version(), leadership.holder(), Json.write(contact))
                    == 1;
        })));
    }

    private <T> T inTurn(Supplier<T> call) throws InterruptedException {
        connections.acquire();
        try {
            return call.get();
        } finally {
            connections.release();
        }
    }
}
