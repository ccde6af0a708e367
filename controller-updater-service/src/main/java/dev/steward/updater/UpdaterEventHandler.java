package dev.steward.updater;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.updater.store.ControllerEntity;
import dev.steward.updater.store.ControllerRepository;
import java.util.Set;
import org.springframework.stereotype.Component;

@Component
class UpdaterEventHandler implements EventHandler {
    private final ControllerRepository controllers;

    UpdaterEventHandler(ControllerRepository controllers) {
        this.controllers = controllers;
    }

    @Override
    public Set<Topic> reads() {
        return Set.of(Topic.EXTERNAL_CONTROLLERS);
    }

    @Override
    public void store(EventBatch batch) {
        var rows = controllers.findOrCreate(batch.messages().map(Message::key), ControllerEntity::new);
        batch.forEach(message -> {
            var event = (ExternalControllerEvent) message;
            ControllerEntity row = requireNonNull(rows.get(event.key()));
            if (row.updateWanted(peer -> peer.with(event))) {
                controllers.save(row);
                batch.wake(WorkKey.of(event.controllerUuid()));
            }
        });
    }
}
