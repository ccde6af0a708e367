package dev.steward.minion.store;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.input.MigrationPhaseChanged;
import dev.steward.events.value.AgentTag;
import dev.steward.minion.model.Answer;
import dev.steward.minion.model.Migration;
import dev.steward.runtime.store.KeyedRepository;
import java.util.List;
import java.util.Map;

public interface AnswerRepository extends KeyedRepository<AnswerEntity> {
    List<AnswerEntity> findByRoll(String roll);

    /** The answers to the phase that the migration asks about now. */
    default Map<AgentTag, Answer> heardIn(Migration migration) {
        MigrationPhaseChanged event = migration.latest();
        return migration.asked().stream()
                .flatMap(phase -> findByRoll(AnswerEntity.roll(event.modelUuid(), event.migrationId(), phase)).stream())
                .collect(toMap(AnswerEntity::agent, AnswerEntity::answer));
    }
}
