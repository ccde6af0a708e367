package dev.steward.runtime.testservice;

import dev.steward.events.Topic;
import dev.steward.events.input.ApplicationScaled;
import dev.steward.events.version.EventVersionPrecedence;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.WorkKey;
import java.util.Map;
import java.util.Set;

/** Reads a topic that the service owns and two that it does not. Scaling to zero is urgent. */
class StubEventHandler implements EventHandler {
    private final StubRepository scales;
    private final StubReconcilerScript script;

    StubEventHandler(StubRepository scales, StubReconcilerScript script) {
        this.scales = scales;
        this.script = script;
    }

    @Override
    public Set<Topic> reads() {
        return Set.of(Topic.APPLICATIONS, Topic.MODELS, Topic.LOCK);
    }

    @Override
    public void store(EventBatch batch) {
        Map<String, StubEntity> rows = scales.findOrCreate(
                batch.messages()
                        .filter(ApplicationScaled.class::isInstance)
                        .map(message -> keyOf((ApplicationScaled) message).toString()),
                StubEntity::new);
        batch.forEach(message -> {
            if (message instanceof ApplicationScaled event) {
                script.storing(keyOf(event), event);
                store(event, rows.get(keyOf(event).toString()), batch);
            }
        });
    }

    private void store(ApplicationScaled event, StubEntity row, EventBatch batch) {
        ApplicationScaled stored = row.version == 0
                ? null
                : new ApplicationScaled(event.modelUuid(), event.name(), row.version, row.wanted);
        ApplicationScaled standing = EventVersionPrecedence.highest(stored, event);
        if (standing.equals(stored)) {
            return;
        }
        row.version = standing.version();
        row.wanted = standing.scale();
        scales.save(row);
        if (standing.scale() == 0) {
            batch.wakeUrgently(keyOf(event));
        } else {
            batch.wake(keyOf(event));
        }
    }

    private static WorkKey keyOf(ApplicationScaled event) {
        return WorkKey.of(event.modelUuid(), event.name().value());
    }
}
