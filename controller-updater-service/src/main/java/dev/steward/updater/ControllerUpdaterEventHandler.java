package dev.steward.updater;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.ExternalControllerEvent;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.updater.controller.ControllerEntity;
import dev.steward.updater.controller.JujuControllerRepository;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Stores the events that add and remove external controllers. */
@Component
public class ControllerUpdaterEventHandler implements EventHandler {
    private final JujuControllerRepository controllers;

    public ControllerUpdaterEventHandler(JujuControllerRepository controllers) {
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
            if (row.updateWanted(desired -> desired.with(event))) {
                controllers.save(row);
                batch.wake(WorkKey.of(event.controllerUuid()));
            }
        });
    }
}
