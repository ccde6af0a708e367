package dev.steward.updater.watch;

import dev.steward.events.codec.Json;
import dev.steward.events.value.ControllerUuid;
import dev.steward.runtime.work.WorkKey;
import dev.steward.runtime.work.WorkQueue;
import dev.steward.updater.model.Contact;
import dev.steward.updater.store.ControllerEntity;
import dev.steward.updater.store.ControllerRepository;
import dev.steward.updater.store.ControllerRepository.Watched;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Where followers read a controller's details and leave what they have learnt. */
@Component
class Contacts {
    private final ControllerRepository controllers;
    private final TransactionTemplate transactions;
    private final WorkQueue queue;

    Contacts(ControllerRepository controllers, TransactionTemplate transactions, WorkQueue queue) {
        this.controllers = controllers;
        this.transactions = transactions;
        this.queue = queue;
    }

    ControllerEntity read(Watched watched) {
        return controllers.findById(watched.id()).orElseThrow();
    }

    /** Stores the contact and has it reported. False if the follower has no right to that any more. */
    boolean store(Watched watched, UUID holder, Contact contact) {
        return Boolean.TRUE.equals(transactions.execute(_ -> {
            boolean stored =
                    controllers.advanceFenced(watched.id(), watched.version(), holder, Json.write(contact)) == 1;
            if (stored) {
                queue.wake(List.of(WorkKey.of(new ControllerUuid(watched.id()))));
            }
            return stored;
        }));
    }
}
