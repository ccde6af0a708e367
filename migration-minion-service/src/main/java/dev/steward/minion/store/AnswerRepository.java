package dev.steward.minion.store;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.value.AgentTag;
import dev.steward.minion.model.Answer;
import dev.steward.minion.model.Migration;
import dev.steward.runtime.store.KeyedRepository;
import java.time.Instant;
import java.util.List;
import java.util.Map;

public interface AnswerRepository extends KeyedRepository<AnswerEntity> {
    void delete(AnswerEntity row);

    List<AnswerEntity> findByRoll(String roll);

    List<AnswerEntity> findTop50ByTouchedBefore(Instant time);

    /** The answers to the phase that the migration asks about now. */
    default Map<AgentTag, Answer> heardIn(Migration migration) {
        return AnswerEntity.roll(migration).stream()
                .flatMap(roll -> findByRoll(roll).stream())
                .collect(toMap(AnswerEntity::agent, AnswerEntity::answer));
    }
}
