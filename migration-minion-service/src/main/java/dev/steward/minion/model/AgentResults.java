package dev.steward.minion.model;

import org.jspecify.annotations.Nullable;

/**
 * The results of a self-run agent's steps, each null until that step is taken.
 *
 * @param login holds only for the decision that follows it
 */
public record AgentResults(
        @Nullable Answer lockdown,
        @Nullable Login login,
        @Nullable Answer unlock) {
    public static final AgentResults NONE = new AgentResults(null, null, null);

    public AgentResults afterLockdown(Answer result) {
        return new AgentResults(result, null, null);
    }

    public AgentResults afterLogin(@Nullable Login result) {
        return new AgentResults(lockdown, result, unlock);
    }

    public AgentResults afterUnlock(Answer result) {
        return new AgentResults(lockdown, null, result);
    }

    /** A program that is locked down stays so. All else is tried afresh. */
    public AgentResults forNextRound() {
        return lockdown != null && lockdown.failure() == null && unlock == null ? afterLockdown(lockdown) : NONE;
    }
}
