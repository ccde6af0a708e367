package dev.steward.minion.model;

import dev.steward.events.value.AgentTag;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The agents for which the minion answers one phase, and their answers so far.
 *
 * @param setbacks the rounds in a row that were held up: by the target in VALIDATION, by the provisioner in SUCCESS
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

    Roll setBack(Instant now) {
        return new Roll(
                agents,
                answers,
                setbacks == null ? new Setbacks(1, now) : new Setbacks(setbacks.count() + 1, setbacks.since()));
    }

    /** Whether it has been held up for at least this many rounds and this long. Other wakes can hurry the rounds. */
    boolean isHeldUp(int rounds, Duration time, Instant now) {
        return setbacks != null
                && setbacks.count() >= rounds
                && !now.isBefore(setbacks.since().plus(time));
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
