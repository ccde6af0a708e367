package dev.steward.minion.model;

import dev.steward.events.value.AgentTag;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The agents for which the minion answers one phase, and their answers so far.
 *
 * @param setbacks the rounds of logins in a row in which the target could not be used
 */
public record Roll(
        List<AgentTag> agents,
        Map<AgentTag, Answer> answers,
        @Nullable Setbacks setbacks) {
    static final Roll EMPTY = of(List.of());

    /** How many, and the time of the first. */
    public record Setbacks(int count, Instant since) {}

    static Roll of(List<AgentTag> agents) {
        return new Roll(agents.stream().sorted().toList(), Map.of(), null);
    }

    List<AgentTag> unanswered() {
        return agents.stream().filter(agent -> !answers.containsKey(agent)).toList();
    }

    /** Asks each agent that has not answered yet; null is no answer. */
    Roll answering(Function<AgentTag, @Nullable Answer> ask) {
        var next = new HashMap<>(answers);
        for (AgentTag agent : unanswered()) {
            Answer answer = ask.apply(agent);
            if (answer != null) {
                next.put(agent, answer);
            }
        }
        return new Roll(agents, next, setbacks);
    }
}
