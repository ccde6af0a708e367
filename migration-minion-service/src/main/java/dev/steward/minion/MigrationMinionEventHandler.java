package dev.steward.minion;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.steward.events.Message;
import dev.steward.events.ModelUuidExtractor;
import dev.steward.events.Topic;
import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.input.ModelReleased;
import dev.steward.events.report.MigrationReported;
import dev.steward.events.report.Report;
import dev.steward.events.value.ModelUuid;
import dev.steward.minion.migration.AgentAnswerEntity;
import dev.steward.minion.migration.AgentAnswerRepository;
import dev.steward.minion.migration.MigrationEntity;
import dev.steward.minion.migration.MigrationRepository;
import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.minion.migration.rules.MigrationAttempt;
import dev.steward.runtime.intake.EventBatch;
import dev.steward.runtime.intake.EventHandler;
import dev.steward.runtime.work.WorkKey;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Stores what is said about each model and its migrations, and the answers that agents have published. */
@Component
public class MigrationMinionEventHandler implements EventHandler {
    private final MigrationRepository migrations;
    private final AgentAnswerRepository answers;
    private final ExpiredReportDeleter retractor;
    private final Clock clock;

    public MigrationMinionEventHandler(
            MigrationRepository migrations,
            AgentAnswerRepository answers,
            ExpiredReportDeleter retractor,
            Clock clock) {
        this.migrations = migrations;
        this.answers = answers;
        this.retractor = retractor;
        this.clock = clock;
    }

    @Override
    public Set<Topic> reads() {
        return Set.of(Topic.MIGRATIONS, Topic.MODELS, Topic.LIFE, Topic.WORKLOADS, Topic.MIGRATION_REPORTS);
    }

    @Override
    public void store(EventBatch batch) {
        // The answers go first, to avoid a deadlock. Their queries would flush a changed model and lock its row
        // before the queue's, while the commit of a run locks the two in the opposite order.
        storeAnswers(batch);
        var rows = migrations.findOrCreate(
                batch.messages().filter(message -> !(message instanceof Report)).map(Message::key),
                MigrationEntity::new);
        batch.forEach(message -> {
            if (!(message instanceof Report)) {
                store(message, requireNonNull(rows.get(message.key())), batch);
            }
        });
    }

    @Override
    public boolean expire(Instant before, Consumer<WorkKey> wake) {
        List<MigrationEntity> oldRows = migrations.findTop10ByTouchedBefore(before);
        List<AgentAnswerEntity> oldAnswers = answers.findTop50ByTouchedBefore(before);
        var owners =
                migrations.findOrCreate(oldAnswers.stream().map(AgentAnswerEntity::modelUuid), MigrationEntity::new);
        for (MigrationEntity row : oldRows) {
            if (row.expire(DesiredMigration::afterExpiry, clock.instant())) {
                wake.accept(new WorkKey(row.getId(), ""));
            }
        }
        for (AgentAnswerEntity answer : oldAnswers) {
            if (answer.isNeededBy(requireNonNull(owners.get(answer.modelUuid())).wanted())) {
                answer.renew(clock.instant());
            } else {
                answers.delete(answer);
                retractor.retract(Topic.MIGRATION_REPORTS, answer.reportKey());
            }
        }
        return !(oldRows.isEmpty() && oldAnswers.isEmpty());
    }

    private void store(Message message, MigrationEntity row, EventBatch batch) {
        if (!row.updateWanted(desired -> desired.with(message), clock.instant())) {
            return;
        }
        migrations.save(row);
        WorkKey key = WorkKey.of(ModelUuidExtractor.of(message));
        if (message instanceof MigrationPhaseChanged || message instanceof ModelReleased) {
            // The run in progress is cancelled, because its logins for the previous phase may hang for a long time.
            batch.wakeUrgently(key);
        } else if (row.wanted().currentAttempt().isPresent()) {
            batch.wake(key);
        }
    }

    /** Stores each agent's first answer to a phase, and ignores later ones. */
    private void storeAnswers(EventBatch batch) {
        Map<String, MigrationReported> newAnswers = batch.messages()
                .filter(MigrationReported.class::isInstance)
                .map(MigrationReported.class::cast)
                .collect(toMap(AgentAnswerEntity::idOf, report -> report, (earlier, _) -> earlier));
        if (newAnswers.isEmpty()) {
            return;
        }
        newAnswers.keySet().removeAll(answers.findByIds(newAnswers.keySet()).keySet());
        newAnswers.values().forEach(report -> answers.save(new AgentAnswerEntity(report, clock.instant())));
        Set<String> models = newAnswers.values().stream()
                .map(report -> report.modelUuid().value())
                .collect(toSet());
        for (MigrationEntity row : migrations.findByIds(models).values()) {
            // The minion also reads its own answers here. Waking for those would cut its backoff short.
            if (row.wanted()
                    .currentAttempt()
                    .filter(MigrationAttempt::hasSelfRunAgents)
                    .isPresent()) {
                batch.wake(WorkKey.of(new ModelUuid(row.getId())));
            }
        }
    }
}
