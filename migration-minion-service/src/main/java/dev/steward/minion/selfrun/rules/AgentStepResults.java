package dev.steward.minion.selfrun.rules;

import dev.steward.minion.migration.rules.AgentAnswer;
import dev.steward.minion.migration.rules.LoginResult;
import org.jspecify.annotations.Nullable;

/**
 * What a self-run agent has observed of its own steps. Each result is null until its step has been taken.
 *
 * @param login is valid only for the plan that directly follows the login
 */
public record AgentStepResults(
        @Nullable AgentAnswer lockdown,
        @Nullable LoginResult login,
        @Nullable AgentAnswer unlock) {
    public static final AgentStepResults NONE = new AgentStepResults(null, null, null);

    public AgentStepResults afterLockdown(AgentAnswer result) {
        return new AgentStepResults(result, null, null);
    }

    public AgentStepResults afterLogin(@Nullable LoginResult result) {
        return new AgentStepResults(lockdown, result, unlock);
    }

    public AgentStepResults afterUnlock(AgentAnswer result) {
        return new AgentStepResults(lockdown, null, result);
    }

    /** Keeps only a successful lockdown that is still in effect, so that the next run repeats every other step. */
    public AgentStepResults forNextRun() {
        return lockdown != null && lockdown.succeeded() && unlock == null ? afterLockdown(lockdown) : NONE;
    }
}
