package dev.steward.undertaker;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.ModelUuidExtractor;
import dev.steward.events.Topic;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.model.ModelEntity;
import dev.steward.undertaker.model.ModelRepository;
import dev.steward.undertaker.model.rules.LatestModelEvents;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Stores the latest events about each model, and wakes the model. */
@Component
public class UndertakerEventHandler implements EventHandler {
    private final ModelRepository models;
    private final Clock clock;

    public UndertakerEventHandler(ModelRepository models, Clock clock) {
        this.models = models;
        this.clock = clock;
    }

    /** The undertaker reads its own messages back, because an acceptance must outlive its database. */
    @Override
    public Set<Topic> reads() {
        return Set.of(Topic.MODELS, Topic.LOCK, Topic.WORKLOADS, Topic.LIFE);
    }

    @Override
    public void store(EventBatch batch) {
        var rows = models.findOrCreate(batch.messages().map(Message::key), ModelEntity::new);
        batch.forEach(message -> {
            ModelEntity row = requireNonNull(rows.get(message.key()));
            if (row.receive(message, clock.instant())) {
                models.save(row);
                // The wake is not urgent, because that would cancel a write that a lock must wait for.
                // The run itself decides whether the event cancels it.
                batch.wake(WorkKey.of(ModelUuidExtractor.of(message)));
            }
            if (message instanceof ModelCreated event) {
                // An event that changes a fixed field becomes a dead letter. It also stays stored, because the
                // provisioner may have made a namespace of its name.
                EventVersionPrecedence.requireFixedFields(
                        requireNonNull(row.events().created()), event);
            }
        });
    }

    @Override
    public boolean expire(Instant before, Consumer<WorkKey> wake) {
        List<ModelEntity> rows = models.findTop10ByTouchedBefore(before);
        rows.forEach(row -> row.expire(LatestModelEvents::withoutExpired, clock.instant()));
        return !rows.isEmpty();
    }
}
