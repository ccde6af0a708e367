package dev.steward.minion.selfrun.rules;

import dev.steward.minion.migration.rules.AgentAnswer;
import dev.steward.minion.migration.rules.AgentLoginResult;
import org.jspecify.annotations.Nullable;

/**
 * What a self-run agent has observed of its own steps. Each result is null until its step has been taken.
 *
 * @param login is valid only for the plan that directly follows the login
 */
public record MigrationAgentStepResults(
        @Nullable AgentAnswer lockdown,
        @Nullable AgentLoginResult login,
        @Nullable AgentAnswer unlock) {
    public static final MigrationAgentStepResults NONE = new MigrationAgentStepResults(null, null, null);

    public MigrationAgentStepResults afterLockdown(AgentAnswer result) {
        return new MigrationAgentStepResults(result, null, null);
    }

    public MigrationAgentStepResults afterLogin(@Nullable AgentLoginResult result) {
        return new MigrationAgentStepResults(lockdown, result, unlock);
    }

    public MigrationAgentStepResults afterUnlock(AgentAnswer result) {
        return new MigrationAgentStepResults(lockdown, null, result);
    }

    /** Keeps only a successful lockdown that is still in effect, so that the next run repeats every other step. */
    public MigrationAgentStepResults forNextRun() {
        return lockdown != null && lockdown.succeeded() && unlock == null ? afterLockdown(lockdown) : NONE;
    }
}
