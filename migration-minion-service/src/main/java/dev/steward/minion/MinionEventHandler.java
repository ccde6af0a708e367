package dev.steward.minion;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.Message;
import dev.steward.events.ModelMessages;
import dev.steward.events.Topic;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.Report;
import dev.steward.events.value.ModelUuid;
import dev.steward.minion.model.Migration;
import dev.steward.minion.model.Model;
import dev.steward.minion.store.AnswerEntity;
import dev.steward.minion.store.AnswerRepository;
import dev.steward.minion.store.ModelEntity;
import dev.steward.minion.store.ModelRepository;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.outbox.Outbox;
import dev.steward.runtime.work.WorkKey;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

@Component
class MinionEventHandler implements EventHandler {
    private final ModelRepository models;
    private final AnswerRepository answers;
    private final Outbox outbox;

    MinionEventHandler(ModelRepository models, AnswerRepository answers, Outbox outbox) {
        this.outbox = outbox;
        this.models = models;
        this.answers = answers;
    }

    @Override
    public Set<Topic> reads() {
        return Set.of(Topic.MIGRATIONS, Topic.MODELS, Topic.LIFE, Topic.WORKLOADS, Topic.MIGRATION_REPORTS);
    }

    @Override
    public void store(EventBatch batch) {
        // The answers go first. A query after a model has changed would flush it, and so lock its row before the
        // queue's, while a run's commit locks the two the other way round.
        storeAnswers(batch);
        var rows = models.findOrCreate(
                batch.messages().filter(message -> !(message instanceof Report)).map(Message::key), ModelEntity::new);
        batch.forEach(message -> {
            if (!(message instanceof Report)) {
                store(message, requireNonNull(rows.get(message.key())), batch);
            }
        });
    }

    @Override
    public boolean expire(Instant before, Consumer<WorkKey> wake) {
        List<ModelEntity> rows = models.findTop10ByTouchedBefore(before);
        List<AnswerEntity> old = answers.findTop50ByTouchedBefore(before);
        var owners = models.findOrCreate(old.stream().map(AnswerEntity::model), ModelEntity::new);
        for (ModelEntity row : rows) {
            if (row.expire(Model::expiring)) {
                wake.accept(new WorkKey(row.getId(), ""));
            }
        }
        for (AnswerEntity answer : old) {
            if (!answer.renewFor(requireNonNull(owners.get(answer.model())).wanted())) {
                answers.delete(answer);
                outbox.retract(Topic.MIGRATION_REPORTS, answer.reportKey());
            }
        }
        return !(rows.isEmpty() && old.isEmpty());
    }

    private void store(Message message, ModelEntity row, EventBatch batch) {
        if (!row.updateWanted(model -> model.with(message))) {
            return;
        }
        models.save(row);
        WorkKey key = WorkKey.of(ModelMessages.of(message));
        if (message instanceof MigrationPhaseChanged || message instanceof ModelReleased) {
            // Logins for a phase that is over may hang for a long time.
            batch.wakeUrgently(key);
        } else if (row.wanted().migration().isPresent()) {
            batch.wake(key);
        }
    }

    /** An agent's first answer to a phase stands. */
    private void storeAnswers(EventBatch batch) {
        Map<String, MigrationReported> first = batch.messages()
                .filter(MigrationReported.class::isInstance)
                .map(MigrationReported.class::cast)
                .collect(toMap(AnswerEntity::idOf, report -> report, (earlier, _) -> earlier));
        if (first.isEmpty()) {
            return;
        }
        first.keySet().removeAll(answers.findByIds(first.keySet()).keySet());
        first.values().stream().map(AnswerEntity::new).toList().forEach(answers::save);
        // The minion's own answers come back this way too, and must not cut its backoff short.
        for (ModelEntity row : models.findByIds(first.values().stream()
                        .map(report -> report.modelUuid().value())
                        .collect(toSet()))
                .values()) {
            if (row.wanted().migration().filter(Migration::listsAgents).isPresent()) {
                batch.wake(WorkKey.of(new ModelUuid(row.getId())));
            }
        }
    }
}
