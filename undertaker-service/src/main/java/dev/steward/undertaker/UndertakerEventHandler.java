package dev.steward.undertaker;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.ModelMessages;
import dev.steward.events.Topic;
import dev.steward.events.input.ModelCreated;
import dev.steward.events.version.VersionRules;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.WorkKey;
import dev.steward.undertaker.model.Model;
import dev.steward.undertaker.store.ModelEntity;
import dev.steward.undertaker.store.ModelRepository;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

@Component
class UndertakerEventHandler implements EventHandler {
    private final ModelRepository models;

    UndertakerEventHandler(ModelRepository models) {
        this.models = models;
    }

    @Override
    public Set<Topic> reads() {
        return Set.of(Topic.MODELS, Topic.LOCK, Topic.WORKLOADS);
    }

    @Override
    public void store(EventBatch batch) {
        var rows = models.findOrCreate(batch.messages().map(Message::key), ModelEntity::new);
        batch.forEach(message -> {
            ModelEntity row = requireNonNull(rows.get(message.key()));
            if (row.receive(message)) {
                models.save(row);
                // Never urgently: a round in progress sees for itself when it is overruled, and what it may give up.
                batch.wake(WorkKey.of(ModelMessages.of(message)));
            }
            if (message instanceof ModelCreated event) {
                // The event is parked and also stays stored, since the provisioner may have made a namespace of its
                // name.
                Model model = row.wanted().seenIn(row.progress().home());
                VersionRules.requireFixedFields(requireNonNull(model.created()), event);
            }
        });
    }

    @Override
    public boolean expire(Instant before, Consumer<WorkKey> wake) {
        List<ModelEntity> rows = models.findTop10ByTouchedBefore(before);
        rows.forEach(row -> row.expire(Model::expiring));
        return !rows.isEmpty();
    }
}
