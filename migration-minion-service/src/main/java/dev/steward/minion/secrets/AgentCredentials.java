package dev.steward.minion.secrets;

import dev.steward.juju.JujuAgentPassword;
import dev.steward.minion.migration.rules.AgentSecretControllerMatch;
import org.jspecify.annotations.Nullable;

/** What an agent's Secret holds for logging in. */
public record AgentCredentials(
        AgentSecretControllerMatch controller, @Nullable JujuAgentPassword password) {}
