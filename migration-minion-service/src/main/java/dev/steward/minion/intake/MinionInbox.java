package dev.steward.minion.intake;

import static java.util.Objects.requireNonNull;

import dev.steward.events.Message;
import dev.steward.events.Topic;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelReleased;
import dev.steward.minion.store.ModelEntity;
import dev.steward.minion.store.ModelRepository;
import dev.steward.runtime.intake.Batch;
import dev.steward.runtime.intake.Inbox;
import dev.steward.runtime.lane.Models;
import dev.steward.runtime.work.WorkKey;
import java.util.Set;
import org.springframework.stereotype.Component;

@Component
class MinionInbox implements Inbox {
    private final ModelRepository models;

    MinionInbox(ModelRepository models) {
        this.models = models;
    }

    @Override
    public Set<Topic> reads() {
        return Set.of(Topic.MIGRATIONS, Topic.MODELS, Topic.LIFE, Topic.WORKLOADS);
    }

    @Override
    public void store(Batch batch) {
        var rows = models.findOrCreate(batch.messages().map(Message::key), ModelEntity::new);
        batch.forEach(message -> {
            ModelEntity row = requireNonNull(rows.get(message.key()));
            if (row.want(model -> model.with(message))) {
                models.save(row);
                WorkKey key = WorkKey.of(Models.of(message));
                if (message instanceof MigrationPhaseChanged || message instanceof ModelReleased) {
                    // Logins for a phase that is over may hang for a long time.
                    batch.wakeUrgently(key);
                } else if (row.wanted().migration().isPresent()) {
                    batch.wake(key);
                }
            }
        });
    }
}
