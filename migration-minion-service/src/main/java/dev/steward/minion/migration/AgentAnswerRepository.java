package dev.steward.minion.migration;

import static java.util.stream.Collectors.toMap;

import dev.steward.events.value.AgentTag;
import dev.steward.minion.migration.rules.AgentAnswer;
import dev.steward.minion.migration.rules.DesiredMigration;
import dev.steward.runtime.store.AssignedIdEntityRepository;
import java.time.Instant;
import java.util.List;
import java.util.Map;

public interface AgentAnswerRepository extends AssignedIdEntityRepository<AgentAnswerEntity> {
    void delete(AgentAnswerEntity row);

    List<AgentAnswerEntity> findByPhaseKey(String phaseKey);

    List<AgentAnswerEntity> findTop50ByTouchedBefore(Instant time);

    /** Returns the published answers to the phase that the model's agents must answer now. */
    default Map<AgentTag, AgentAnswer> answersToCurrentPhase(DesiredMigration desired) {
        return AgentAnswerEntity.currentPhaseKey(desired).stream()
                .flatMap(phaseKey -> findByPhaseKey(phaseKey).stream())
                .collect(toMap(AgentAnswerEntity::agent, AgentAnswerEntity::answer));
    }
}
