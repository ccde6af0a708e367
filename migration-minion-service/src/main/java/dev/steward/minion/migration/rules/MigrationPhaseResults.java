package dev.steward.minion.migration.rules;

import com.fasterxml.jackson.annotation.JsonProperty;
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
 * @param retries the consecutive runs that had to wait: for the target in VALIDATION, or for the provisioner in SUCCESS
 */
public record MigrationPhaseResults(
        List<AgentTag> agents,
        Map<AgentTag, AgentAnswer> answers,
        @JsonProperty("setbacks") @Nullable Retries retries) {

    /** The number of retries, and the time of the first. */
    public record Retries(int count, Instant since) {}

    public static MigrationPhaseResults awaiting(List<AgentTag> agents) {
        return new MigrationPhaseResults(agents.stream().sorted().toList(), Map.of(), null);
    }

    MigrationPhaseResults withRetry(Instant now) {
        return new MigrationPhaseResults(
                agents,
                answers,
                retries == null ? new Retries(1, now) : new Retries(retries.count() + 1, retries.since()));
    }

    MigrationPhaseResults withoutRetries() {
        return new MigrationPhaseResults(agents, answers, null);
    }

    /** Returns whether both limits are reached. A count alone would not do, since any event can start a run early. */
    boolean hasBeenRetried(int times, Duration period, Instant now) {
        return retries != null
                && retries.count() >= times
                && !now.isBefore(retries.since().plus(period));
    }

    List<AgentTag> unanswered() {
        return agents.stream().filter(agent -> !answers.containsKey(agent)).toList();
    }

    List<AgentTag> nextUnanswered(int limit) {
        return unanswered().stream().limit(limit).toList();
    }

    /**
     * Adds the function's answer for each agent that has none yet. An agent for which it returns null stays unanswered.
     */
    public MigrationPhaseResults withAnswers(Function<AgentTag, @Nullable AgentAnswer> answerOf) {
        var next = new HashMap<>(answers);
        for (AgentTag agent : unanswered()) {
            AgentAnswer answer = answerOf.apply(agent);
            if (answer != null) {
                next.put(agent, answer);
            }
        }
        return new MigrationPhaseResults(agents, next, retries);
    }
}
