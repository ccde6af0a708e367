package dev.steward.minion.model;

import dev.steward.events.report.MigrationStatus;
import dev.steward.events.value.AgentTag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The agents that must answer one phase, and their answers so far. An answer is final.
 *
 * @param setbacks rounds of logins in a row in which the target could not be used
 */
public record Roll(List<AgentTag> agents, Map<AgentTag, Answer> answers, int setbacks) {

    /** An agent's result for one phase; {@code failure} is the reason code, if it failed. */
    public record Answer(@Nullable String failure, String message) {
        static final Answer SUCCESS = new Answer(null, "");
    }

    static final Roll EMPTY = of(List.of());

    static Roll of(List<AgentTag> agents) {
        return new Roll(agents.stream().sorted().toList(), Map.of(), 0);
    }

    List<AgentTag> unanswered() {
        return agents.stream().filter(agent -> !answers.containsKey(agent)).toList();
    }

    /** Asks each agent that has not answered yet. */
    Roll answering(Function<AgentTag, Optional<Answer>> ask) {
        var next = new HashMap<>(answers);
        unanswered().forEach(agent -> ask.apply(agent).ifPresent(answer -> next.put(agent, answer)));
        return new Roll(agents, next, setbacks);
    }

    List<MigrationStatus.Failure> failures() {
        return new TreeMap<>(answers)
                .entrySet().stream()
                        .filter(answer -> answer.getValue().failure() != null)
                        .map(answer -> new MigrationStatus.Failure(
                                answer.getKey(), answer.getValue().message()))
                        .toList();
    }
}
